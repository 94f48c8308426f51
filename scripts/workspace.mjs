// What the other scripts need to know about the workspace.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

/**
 * @typedef {object} Manifest
 * @property {string} name
 * @property {string} [version]
 * @property {string} [license]
 * @property {string} [packageManager]
 * @property {Record<string, string>} exports
 * @property {Record<string, string>} dependencies
 * @property {Record<string, string>} [devDependencies]
 */

export const root = fileURLToPath(new URL("..", import.meta.url));

/** @type {(dir: string) => Manifest} */
export const readManifest = (dir) => JSON.parse(readFileSync(join(dir, "package.json"), "utf8"));

/** @returns {{ dir: string, manifest: Manifest }[]} */
export function workspacePackages() {
  return ["packages", "plugins"].flatMap((group) =>
    readdirSync(join(root, group))
      .map((name) => join(root, group, name))
      // When a pull removes a package, git leaves the folder with its node_modules behind.
      .filter((dir) => existsSync(join(dir, "package.json")))
      .map((dir) => ({ dir, manifest: readManifest(dir) })),
  );
}

/**
 * Maps each import name of the workspace to its source file, longest name first. An install from
 * a git URL has no workspace links, so the bundler resolves our packages through this.
 * @returns {Record<string, string>}
 */
export function workspaceAliases() {
  const aliases = workspacePackages().flatMap(({ dir, manifest }) =>
    Object.entries(manifest.exports).map(([subpath, file]) => ({
      name: manifest.name + subpath.slice(1),
      file: join(dir, file),
    })),
  );
  aliases.sort((a, b) => b.name.length - a.name.length);
  return Object.fromEntries(aliases.map(({ name, file }) => [name, file]));
}

/** @type {(dir: string) => string[]} */
export const filesUnder = (dir) =>
  readdirSync(dir, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));
