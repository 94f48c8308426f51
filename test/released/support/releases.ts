/** The recorded releases: each folder of test/released whose name is a version. */
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const FOLDER = fileURLToPath(new URL("..", import.meta.url));

export const RELEASES = readdirSync(FOLDER).filter((name) => /^\d+\.\d+\.\d+$/.test(name));

export const frozenPath = (release: string, name: string): string => join(FOLDER, release, name);

export const frozenText = (release: string, name: string): string =>
  readFileSync(frozenPath(release, name), "utf8");
