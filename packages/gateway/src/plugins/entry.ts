import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";

/** Finds a folder's main file. Node's resolver does that only for packages in node_modules. */
export function entryOf(path: string): string {
  if (!existsSync(path)) throw new Error(`${path} does not exist. Check the path.`);
  if (!statSync(path).isDirectory()) return path;
  const { exports, main } = readManifest(join(path, "package.json"));
  const declared = exported(exports) ?? exported(main);
  const names = declared
    ? [declared, `${declared}.js`, join(declared, "index.js")]
    : ["index.js", "index.mjs", "index.ts"];
  const entry = names
    .map((name) => join(path, name))
    .find((file) => existsSync(file) && statSync(file).isFile());
  if (entry) return entry;
  throw new Error(
    declared
      ? `its package.json names ${declared}, which does not exist. Build the plugin first, as with: npm install && npm run build`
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
