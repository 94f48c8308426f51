// Libraries that are bundled into dist/ take their licences with them.
import { readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { readManifest, root } from "./workspace.mjs";

/** @type {(folder: string) => string} */
function noticeOf(folder) {
  const { name, version, license } = readManifest(folder);
  const files = readdirSync(folder).filter((file) => /^(licen[cs]e|notice)/i.test(file));
  const texts = files.map((file) => readFileSync(join(folder, file), "utf8").trim());
  return [`${name} ${version} (${license})`, ...texts].join("\n\n");
}

/** @type {(bundledFiles: string[]) => string} */
export function licencesOf(bundledFiles) {
  const folders = bundledFiles.flatMap(
    (file) => file.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? [],
  );
  const notices = [...new Set(folders)].map((folder) => noticeOf(resolve(root, folder)));
  return `${notices.sort().join(`\n\n${"-".repeat(80)}\n\n`)}\n`;
}
