import { isUtf8 } from "node:buffer";
import { existsSync, readFileSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import type { LoadOptions } from "./types.ts";

/** The file that was asked for, whether or not it exists; else the first usual one that does. */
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

/** Changes whenever the file is written, replaced or removed, also behind a symbolic link. */
export function stampOf(file: string): string {
  try {
    const { ino, size, ctimeMs } = statSync(file);
    return `${ino}/${size}/${ctimeMs}`;
  } catch {
    return "missing";
  }
}

export type FileText = { text: string } | { problem: string; line?: number };

const REASONS: Record<string, string> = {
  ENOENT: "does not exist. Check the path, or create the file.",
  EISDIR: "is a folder. Name a file.",
  EACCES: "may not be read by this user. Check its permissions.",
};

/** Reads UTF-8 or UTF-16, with any line ends. A problem completes the sentence "the file …". */
export function readText(file: string): FileText {
  let bytes: Buffer;
  try {
    bytes = readFileSync(file);
  } catch (error) {
    const code = (error as NodeJS.ErrnoException).code ?? "";
    return { problem: REASONS[code] ?? `cannot be read (${code}).` };
  }
  const encoding = encodingOf(bytes);
  const text = new TextDecoder(encoding)
    .decode(bytes)
    .replace(/\r+\n?/g, (end) => (end.endsWith("\n") ? "\n" : "\n".repeat(end.length)));
  const intact = encoding === "utf-8" ? isUtf8(bytes) : bytes.length % 2 === 0;
  const flaw = text.indexOf(intact ? "\0" : "\uFFFD");
  if (flaw < 0) return { text: text.replace(/^\uFEFF+/, "") };
  const line = text.slice(0, flaw).split("\n").length;
  return { problem: "is not valid UTF-8 text. Save it as UTF-8.", line };
}

/** Without a byte order mark, UTF-16 shows in the zero byte of its first character. */
function encodingOf([first, second]: Buffer): string {
  if ((first === 0xff && second === 0xfe) || second === 0) return "utf-16le";
  if ((first === 0xfe && second === 0xff) || first === 0) return "utf-16be";
  return "utf-8";
}
