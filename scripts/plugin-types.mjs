// The types of forkline/sdk and forkline/testkit as one file, which a plugin's folder gets a copy of.
import { dirname, resolve } from "node:path";
import { emitTypes } from "./emit-types.mjs";
import { readManifest, root, workspaceAliases } from "./workspace.mjs";

const LOCAL_EXPORT = /^export .* from "(\..*)";\n/gm;
const IMPORT = /^import (?:type )?\{(.*)\} from "(.*)";\n/gm;

/** @type {(name: string, entry: string, typesOf: (source: string) => string) => string} */
function ambientModule(name, entry, typesOf) {
  const index = typesOf(entry);
  const files = [...index.matchAll(LOCAL_EXPORT)].map(([, path]) =>
    resolve(dirname(entry), path ?? ""),
  );
  /** Several files import the same names, and one module may import each only once. */
  const imports = new Set();
  const body = [index.replace(LOCAL_EXPORT, ""), ...files.map(typesOf)]
    .join("")
    .replace(IMPORT, (_, /** @type {string} */ names, /** @type {string} */ from) => {
      for (const each of from.startsWith(".") ? [] : names.split(",")) {
        const source = from.replace("@forkline/", "forkline/");
        imports.add(`import type { ${each.trim().replace(/^type /, "")} } from "${source}";\n`);
      }
      return "";
    })
    .replace(/^(export )?declare /gm, "$1")
    .replaceAll("export {};\n", "");
  return `declare module "forkline/${name}" {\n${[...imports].join("")}${body}export {};\n}\n`;
}

/** @returns {string} */
export function pluginTypes() {
  const entries = ["sdk", "testkit"].map((name) => ({
    name,
    entry: workspaceAliases()[`@forkline/${name}`] ?? "",
  }));
  const typesOf = emitTypes(entries.map(({ entry }) => entry));
  return [
    `// Written by \`forkline plugin types\`. These are the types of Forkline ${readManifest(root).version}.`,
    ...entries.map(({ name, entry }) => ambientModule(name, entry, typesOf)),
  ].join("\n");
}
