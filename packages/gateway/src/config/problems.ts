import type { ZodMiniType } from "zod/mini";

/** Where a value is in the config: keys, and positions in lists. */
export type Path = readonly PropertyKey[];

export interface Problem {
  file: string;
  /** The line number; 1 if the problem is with the file as a whole. */
  line: number;
  /** Such as `channels.telegram.allowFrom[0]`; empty where no key is to blame. */
  key: string;
  message: string;
}

export const formatProblem = ({ file, line, key, message }: Problem): string =>
  [`${file}:${line}`, key, message].filter(Boolean).join(": ");

/** All that is wrong with a config. The message is ready to print, and holds no secret. */
export class ConfigError extends Error {
  override readonly name = "ConfigError";
  readonly problems: Problem[];
  /** The files that were read on the way, with their stamps: saving any of them may be the fix. */
  readonly stamps: Map<string, string>;

  constructor(problems: Problem[], stamps = new Map<string, string>()) {
    super(problems.map(formatProblem).join("\n"));
    this.problems = problems;
    this.stamps = stamps;
  }
}

/** Collects problems, so that one run lists them all. Only a key's first problem is kept. */
export class Problems {
  readonly #file: string;
  readonly #lines = new Map<string, number>();
  #found: { path: Path; line: number; message: string }[] = [];

  constructor(file: string) {
    this.#file = file;
  }

  locate(path: Path, line: number): void {
    this.#lines.set(JSON.stringify(path), line);
  }

  /** A key that is missing is reported at the line of its section. */
  lineOf(path: Path): number {
    const line = this.#lines.get(JSON.stringify(path));
    return line ?? (path.length > 0 ? this.lineOf(path.slice(0, -1)) : 1);
  }

  add(path: Path, message: string, line = this.lineOf(path)): void {
    const repeats = this.#found.some(
      (old) => old.line === line && old.path.length === path.length && isUnder(old.path, path),
    );
    if (!repeats) this.#found.push({ path, line, message });
  }

  /** A finding that does not make the config invalid, or that can only be judged later. */
  describe(path: Path, message: string): Problem {
    return { file: this.#file, line: this.lineOf(path), key: writePath(path), message };
  }

  /** Drops what was found inside a section that is switched off. */
  forgetInside(path: Path): void {
    this.#found = this.#found.filter(
      (old) => old.path.length === path.length || !isUnder(old.path, path),
    );
  }

  /** Gives the checked value, or records what is wrong with it. */
  check<T>(schema: ZodMiniType<T>, value: unknown, path: Path): T | undefined {
    const result = schema.safeParse(value);
    for (const issue of result.error?.issues ?? []) {
      const at = [...path, ...issue.path];
      if (issue.code === "unrecognized_keys") {
        // The message has one line for each key.
        const messages = issue.message.split("\n");
        for (const [index, key] of issue.keys.entries()) {
          this.add([...at, key], messages[index] ?? issue.message);
        }
      } else {
        const cause = issue.code === "invalid_key" ? issue.issues[0] : undefined;
        this.add(at, (cause ?? issue).message);
      }
    }
    return result.data;
  }

  hasAnyUnder(path: Path): boolean {
    return this.#found.some((old) => isUnder(old.path, path));
  }

  get any(): boolean {
    return this.#found.length > 0;
  }

  /** Returns the problems in the order of the file. */
  list(redact: (text: string) => string = (text) => text): Problem[] {
    return this.#found
      .toSorted((a, b) => a.line - b.line)
      .map(({ path, line, message }) => ({
        file: this.#file,
        line,
        key: redact(writePath(path)),
        message: redact(message),
      }));
  }
}

function isUnder(path: Path, section: Path): boolean {
  return section.every((step, index) => path[index] === step);
}

function writePath(path: Path): string {
  return path
    .map((step) => (typeof step === "number" ? `[${step}]` : `.${writeKey(String(step))}`))
    .join("")
    .slice(1);
}

/** `token:abc`, with no space, is one key to YAML. What follows may be a secret, so it is cut. */
function writeKey(key: string): string {
  return key
    .replace(/([:=]|\s(?=\S{12})).+/s, "$1…")
    .replace(/^(.{8}).{40,}/s, "$1…")
    .replace(/\p{C}/gu, (unseen) => `\\u{${unseen.codePointAt(0)?.toString(16)}}`);
}
