import { existsSync } from "node:fs";
import { dirname } from "node:path";

/** A path as one word of a command that the person may paste. */
export const shellWord = (text: string): string =>
  /^[\w./:-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;

/** The path itself, or else the nearest above it that exists. */
export function nearestExisting(path: string): string {
  let nearest = path;
  while (!existsSync(nearest) && nearest !== dirname(nearest)) nearest = dirname(nearest);
  return nearest;
}
