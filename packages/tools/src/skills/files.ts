/** Reads inside a skill's folder, and nowhere else. */
import { readdir, readFile, realpath, stat } from "node:fs/promises";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import type { Skill } from "@forkline/core";

const LARGEST_FILE_MB = 20;

/** Hidden files, such as `.env` and `.git`, are no part of a skill. `..` counts as hidden too. */
function isVisibleIn(folder: string, file: string): boolean {
  const path = relative(folder, file);
  return !isAbsolute(path) && !path.split(sep).some((name) => name.startsWith("."));
}

/** The real path of a regular file of the skill, or undefined if the path leads to anything else. */
export async function locateSkillFile(folder: string, path: string): Promise<string | undefined> {
  try {
    const root = await realpath(folder);
    const file = await realpath(resolve(root, path));
    return isVisibleIn(root, file) && (await stat(file)).isFile() ? file : undefined;
  } catch {
    return undefined;
  }
}

export async function readSkillFile(skill: Skill, path: string): Promise<Uint8Array> {
  const file = await locateSkillFile(dirname(skill.file), path.replaceAll("\\", "/"));
  // One message for all cases, so that it does not tell which files exist outside the folder.
  if (!file) {
    throw new Error(
      "The skill has no such file. Only files inside its folder can be read; leave out `path` to list them.",
    );
  }
  if ((await stat(file)).size > LARGEST_FILE_MB * 2 ** 20) {
    throw new Error(`The file is larger than ${LARGEST_FILE_MB} MB, which is the limit.`);
  }
  return readFile(file);
}

async function* filesUnder(folder: string, prefix = ""): AsyncGenerator<string> {
  const entries = await readdir(join(folder, prefix), { withFileTypes: true }).catch(() => []);
  for (const entry of entries) {
    if (entry.name.startsWith(".") || entry.name === "node_modules") continue;
    const path = prefix + entry.name;
    if (entry.isDirectory()) yield* filesUnder(folder, `${path}/`);
    else if (await locateSkillFile(folder, path)) yield path;
  }
}

export async function listSkillFiles({ file }: Skill): Promise<string[]> {
  const paths: string[] = [];
  for await (const path of filesUnder(dirname(file))) {
    if (path !== basename(file)) paths.push(path);
  }
  return paths.sort();
}
