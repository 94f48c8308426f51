// Checks that each folder of core imports only from the folders before it, types included, and that
// nothing but the list of features imports a feature.
import { readFileSync } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import { filesUnder, root } from "./workspace.mjs";

const LAYERS = [
  "support",
  "records",
  "ports",
  "text",
  "reply-mode",
  "kernel",
  "channels",
  "access",
  "delivery",
  "conversations",
  "questions",
  "fork-tracking",
  "routing",
  "agent",
  "erasing",
  "pipeline",
  "features",
  "engine.ts",
  "index.ts",
];
const FEATURE_LIST = "features/index.ts";
const RELATIVE_IMPORT = /(?:from |import ?\(?|declare module )"(\.[^"]+)"/g;

const source = process.argv[2] ?? join(root, "packages", "core", "src");

/** @type {(file: string) => string} */
const pathInCore = (file) => relative(source, file).split(sep).join("/");

/** @type {(from: string, to: string) => string | undefined} */
function problemWith(from, to) {
  const [fromLayer = "", fromFeature] = from.split("/");
  const [toLayer = "", toFeature] = to.split("/");
  if (LAYERS.indexOf(toLayer) > LAYERS.indexOf(fromLayer)) return "which lies in a later layer";
  if (fromLayer === "features" && toLayer === "pipeline") return "but a feature only plugs in";
  if (toLayer !== "features" || from === FEATURE_LIST) return undefined;
  const isAllowed = fromLayer === "features" ? toFeature === fromFeature : to === FEATURE_LIST;
  return isAllowed ? undefined : "so that feature could not be removed";
}

const problems = filesUnder(source).flatMap((file) => {
  const from = pathInCore(file);
  if (!LAYERS.includes(from.split("/")[0] ?? ""))
    return `${from} is in no layer. Add its folder to LAYERS.`;
  return [...readFileSync(file, "utf8").matchAll(RELATIVE_IMPORT)].flatMap(([, target = ""]) => {
    const to = pathInCore(resolve(dirname(file), target));
    const problem = problemWith(from, to);
    return problem ? `${from} imports ${to}, ${problem}.` : [];
  });
});
for (const problem of problems) console.error(problem);
process.exit(problems.length > 0 ? 1 : 0);
