import { existsSync, readFileSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { decodeText } from "@forkline/core";
import type { LoadOptions } from "./types.ts";

/** Returns the named file even if it is missing, or else the first default file that exists. */
export function findConfigFile(options: LoadOptions = {}): string | undefined {
  const { env = process.env, cwd = process.cwd(), home = homedir() } = options;
  const named = options.file || env.FORKLINE_CONFIG;
  if (named) return resolvePath(named, cwd, home);
  const usual = [resolve(cwd, "forkline.yaml"), join(home, ".forkline", "forkline.yaml")];
  return usual.find((file) => existsSync(file));
}

export function resolvePath(path: string, base: string, home: string): string {
  return /^~($|[/\\])/.test(path) ? join(home, path.slice(1)) : resolve(base, path);
}

/** Returns a string that changes when the file is written, replaced or removed. Follows links. */
export function stampOf(file: string): string {
  try {
    const { ino, size, ctimeMs } = statSync(file);
    return `${size}/${ino}/${ctimeMs}`;
  } catch {
    return "missing";
  }
}

/** The size that a file had when it was stamped. A missing file counts as empty. */
export const sizeIn = (stamp = ""): number => Number.parseInt(stamp, 10) || 0;

export type FileText = { text: string } | { problem: string };

const REASONS: Record<string, string> = {
  ENOENT: "does not exist. Check the path, or create the file.",
  EISDIR: "is a folder. Name a file.",
  EACCES: "may not be read by this user. Check its permissions.",
};

/** Reads a text file and turns its line ends into \n. A problem completes "the file …". */
export async function readText(file: string): Promise<FileText> {
  let bytes: Buffer;
  try {
    bytes = readFileSync(file);
  } catch (error) {
    const code = (error as NodeJS.ErrnoException).code ?? "";
    return { problem: REASONS[code] ?? `cannot be read (${code}).` };
  }
  const text = await decodeText(bytes);
  if (text === undefined) return { problem: "is not a text file. Save it as UTF-8 text." };
  return { text: normalized(text) };
}

/** Some tools add a byte order mark, or a \r, to a file that has one already. */
export const LEADING_MARKS = /^\uFEFF*/;
export const LINE_END = /\r*\n|\r/g;

export const normalized = (text: string): string =>
  text.replace(LEADING_MARKS, "").replace(LINE_END, "\n");
