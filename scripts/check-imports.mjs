// Checks that imports run one way, and that core names no platform. Biome checks for cycles.
import { readFileSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { filesUnder, readManifest, root, workspacePackages } from "./workspace.mjs";

/** @type {Record<string, string[]>} The workspace packages that each one may import. */
const MAY_IMPORT = {
  cli: ["gateway", "core", "sdk", "testkit", "plugin"],
  gateway: ["store", "models", "tools", "media", "core", "sdk", "plugin"],
  store: ["core"],
  models: ["core", "sdk"],
  tools: ["core", "sdk"],
  media: ["core"],
  core: ["sdk"],
  testkit: ["sdk"],
  web: ["sdk", "gateway", "plugin"],
  plugin: ["sdk"],
  sdk: [],
};
const IMPORT = /^(?:import |(?:import|export|\}).* from )"([^"]+)";|\bimport\("([^"]+)"\)/gm;
const PLATFORM =
  /telegram|discord|slack|anthropic|sqlite|\birc\b|matrix|synapse|whatsapp|twilio|\bsms\b|\bteams\b|google|gchat|github|chat.?(sdk|adapter)/i;

const { dependencies, devDependencies } = readManifest(root);
const shipped = { ...dependencies, ...devDependencies };

/** @type {(name: string) => string} */
const layerOf = (name) => name.replace("@forkline/", "").replace(/^plugin-.*/, "plugin");

/** @type {(dir: string, manifest: import("./workspace.mjs").Manifest) => Generator<string>} */
function* problemsIn(dir, manifest) {
  for (const [name, version] of Object.entries(manifest.dependencies)) {
    if (!name.startsWith("@forkline/")) {
      if (!shipped[name]) {
        yield `${manifest.name} needs ${name}. Add it to the root package.json: to "devDependencies" if it is to be bundled, else to "dependencies".`;
      } else if (version !== "catalog:" && version !== shipped[name]) {
        yield `${manifest.name}: write "catalog:" as the version of ${name}, to get the root's.`;
      }
    } else if (!MAY_IMPORT[layerOf(manifest.name)]?.includes(layerOf(name))) {
      yield `${manifest.name} may not depend on ${name}`;
    }
  }
  for (const file of filesUnder(join(dir, "src")).filter((name) => /\.tsx?$/.test(name))) {
    const source = readFileSync(file, "utf8");
    const where = relative(root, file);
    if (manifest.name === "@forkline/core" && PLATFORM.test(source)) {
      yield `${where} names a platform or vendor`;
    }
    for (const match of source.matchAll(IMPORT)) {
      const target = match[1] ?? match[2] ?? "";
      const name = target.match(/^(@[^/]+\/)?[^/]+/)?.[0] ?? target;
      const allowed = target.startsWith(".")
        ? resolve(dirname(file), target).startsWith(join(dir, "src"))
        : target.startsWith("node:") ||
          name in manifest.dependencies ||
          `@types/${name}` in manifest.dependencies;
      if (!allowed) yield `${where} imports ${target}, which its package does not declare`;
    }
  }
}

const problems = workspacePackages().flatMap(({ dir, manifest }) => [...problemsIn(dir, manifest)]);
for (const problem of problems) console.error(problem);
process.exit(problems.length > 0 ? 1 : 0);
