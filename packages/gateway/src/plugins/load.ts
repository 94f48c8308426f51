import { existsSync, readFileSync, statSync } from "node:fs";
import { isAbsolute, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { type ChannelPlugin, reasonOf, SetupError } from "@forkline/sdk";
import { BUNDLED_CHANNELS, loadBundledPlugin } from "./bundled.ts";
import { pluginOf } from "./check.ts";
import { importFrom } from "./importer.ts";

const LOAD_SECONDS = 30;
/** Node reports the line of a syntax error only if the error is uncaught. */
const FIND_THE_LINE = ". To see the line, run its main file with node.";

/**
 * Loads a plugin by its path, its package's name or a bundled channel's name. Whatever is wrong
 * with it is a `SetupError` that names it.
 */
export async function loadPlugin(specifier: string, baseDir: string): Promise<ChannelPlugin> {
  if (BUNDLED_CHANNELS.includes(specifier)) return loadBundledPlugin(specifier);
  const isPath = specifier.startsWith(".") || isAbsolute(specifier);
  let timer: NodeJS.Timeout | undefined;
  try {
    const target = isPath ? pathToFileURL(entryOf(resolve(baseDir, specifier))).href : specifier;
    const tooLong = new Promise<never>((_, reject) => {
      const error = new Error(
        `it took more than ${LOAD_SECONDS} s. Do slow work in open or listen.`,
      );
      timer = setTimeout(reject, LOAD_SECONDS * 1000, error);
    });
    return pluginOf(await Promise.race([importFrom(target, baseDir), tooLong]), specifier);
  } catch (error) {
    if (SetupError.is(error) && error.message.includes(specifier)) throw error;
    const reason = reasonOf(error).split("\n")[0] ?? "";
    const message =
      !isPath && reason.includes(`package '${specifier.match(/^(@[^/]+\/)?[^/]+/)?.[0]}'`)
        ? `The plugin ${specifier} is not installed in ${baseDir}. Install it there, or for a path write ./${specifier}.`
        : `The plugin ${specifier} failed to load: ${reason}${error instanceof SyntaxError ? FIND_THE_LINE : ""}`;
    throw new SetupError(message, { cause: error });
  } finally {
    clearTimeout(timer);
  }
}

/** Finds a folder's main file. Node's resolver does that only for packages in node_modules. */
function entryOf(path: string): string {
  if (!existsSync(path)) throw new Error(`${path} does not exist. Check the path.`);
  if (!statSync(path).isDirectory()) return path;
  const { exports, main } = readManifest(join(path, "package.json"));
  const declared = exported(exports) ?? exported(main);
  const names = declared
    ? [declared, `${declared}.js`, join(declared, "index.js")]
    : ["index.js", "index.mjs"];
  const entry = names
    .map((name) => join(path, name))
    .find((file) => existsSync(file) && statSync(file).isFile());
  if (entry) return entry;
  throw new Error(
    declared
      ? `its package.json names ${declared}, which does not exist. Build the plugin first.`
      : `${path} has no index.js or index.mjs, and no package.json that names another file.`,
  );
}

function readManifest(file: string): { exports?: unknown; main?: unknown } {
  if (!existsSync(file)) return {};
  try {
    return JSON.parse(readFileSync(file, "utf8").trimStart());
  } catch (cause) {
    throw new Error(`${file} is not valid JSON.`, { cause });
  }
}

/** The file that an `exports` field gives to an `import` of the package itself. */
function exported(field: unknown): string | undefined {
  if (typeof field === "string") return field;
  return Object.entries(field ?? {})
    .filter(([key]) => Array.isArray(field) || [".", "node", "import", "default"].includes(key))
    .map(([, value]) => exported(value))
    .find(Boolean);
}
