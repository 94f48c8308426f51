// Lists the libraries that are bundled into dist/: their licences, and their versions for an audit.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { readManifest, root } from "./workspace.mjs";

/** @type {(folder: string) => string} */
function noticeOf(folder) {
  const { name, version, license } = readManifest(folder);
  const files = readdirSync(folder).filter((file) => /^(licen[cs]e|notice)/i.test(file));
  const texts = files.map((file) => readFileSync(join(folder, file), "utf8").trim());
  return [`${name} ${version} (${license})`, ...texts].join("\n\n");
}

/**
 * Writes a package whose lockfile `npm audit` can read, though nothing is installed in it. Each
 * library stands under an alias, because the bundle may hold two versions of it.
 * @type {(dir: string, folders: string[]) => void}
 */
function writeLockfile(dir, folders) {
  /** @type {Record<string, string>} */
  const dependencies = {};
  /** @type {Record<string, object>} */
  const packages = { "": { dependencies } };
  for (const { name, version } of folders.map(readManifest)) {
    dependencies[`${name}-${version}`] = `npm:${name}@${version}`;
    packages[`node_modules/${name}-${version}`] = { name, version };
  }
  const name = "forkline-bundled";
  const files = {
    "package.json": { name, private: true, dependencies },
    "package-lock.json": { name, lockfileVersion: 3, packages },
  };
  mkdirSync(dir);
  for (const [file, content] of Object.entries(files)) {
    writeFileSync(join(dir, file), JSON.stringify(content, null, 2));
  }
}

/** @type {(outdir: string, bundledFiles: string[]) => void} */
export function listBundledLibraries(outdir, bundledFiles) {
  const found = bundledFiles.flatMap(
    (file) => file.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? [],
  );
  const folders = [...new Set(found)].map((folder) => resolve(root, folder));
  const notices = folders.map(noticeOf).sort();
  const licences = `${notices.join(`\n\n${"-".repeat(80)}\n\n`)}\n`;
  writeFileSync(join(outdir, "THIRD-PARTY-LICENCES.txt"), licences);
  writeLockfile(join(outdir, "bundled"), folders);
}
