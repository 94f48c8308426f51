/** The two files that set-up writes, and what is there already. */
import {
  accessSync,
  constants,
  existsSync,
  mkdirSync,
  realpathSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { dirname, join, resolve } from "node:path";
import { findConfigFile, readText, Variables } from "@forkline/gateway";
import { reasonOf } from "@forkline/sdk";
import { Refusal } from "../failure.ts";
import { nearestExisting, shellWord } from "../paths.ts";
import { conflictsIn, withVariables } from "./dot-env.ts";
import type { Rendered } from "./plan.ts";

export class Destination {
  readonly file: string;
  readonly envFile: string;
  /** What the gateway would find before set-up: the environment, then `.env`. */
  readonly known: Variables;

  /** Refuses at once what could not be written, before anyone has typed a token. */
  constructor(named: string | undefined) {
    this.file = findConfigFile({ file: named }) ?? resolve("forkline.yaml");
    this.envFile = join(dirname(this.file), ".env");
    this.known = new Variables(process.env, this.#envText());
    const folder = nearestExisting(dirname(this.file));
    attempt(this.file, () => accessSync(folder, constants.W_OK));
  }

  get exists(): boolean {
    return existsSync(this.file);
  }

  /** The variables whose values in `.env` a write would replace. */
  conflicts({ variables }: Rendered): string[] {
    return conflictsIn(this.#envText(), variables);
  }

  /** Gives the files that it wrote. Neither is put in place unless both could be made. */
  write({ yaml, variables }: Rendered): string[] {
    const files = new Map([[this.file, yaml]]);
    if (variables.size > 0) files.set(this.envFile, withVariables(this.#envText(), variables));
    const moves = [...files].map(([file, text]) => {
      const target = existsSync(file) ? realpathSync(file) : file;
      const mode = file === this.envFile ? 0o600 : 0o644;
      return { target, draft: `${target}.${process.pid}.new`, text, mode };
    });
    attempt(this.file, () => {
      mkdirSync(dirname(this.file), { recursive: true, mode: 0o700 });
      try {
        for (const { draft, text, mode } of moves) writeFileSync(draft, text, { mode, flag: "wx" });
        for (const { draft, target } of moves) renameSync(draft, target);
      } finally {
        for (const { draft } of moves) rmSync(draft, { force: true });
      }
    });
    return [...files.keys()];
  }

  /** A command as it must be typed here to find the config. */
  command(name: string): string {
    const option = findConfigFile() === this.file ? "" : ` --config ${shellWord(this.file)}`;
    return `forkline ${name}${option}`;
  }

  #envText(): string {
    const result = existsSync(this.envFile) ? readText(this.envFile) : { text: "" };
    if ("text" in result) return result.text;
    throw new Refusal(
      `${this.envFile} ${result.problem} Or put the config in another folder, with --config.`,
    );
  }
}

function attempt(file: string, action: () => void): void {
  try {
    action();
  } catch (error) {
    throw new Refusal(
      `Cannot write ${file} (${reasonOf(error)}). Name another file with --config.`,
    );
  }
}
