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
  /** The variables that the gateway would find before set-up: the environment, then `.env`. */
  readonly known: Variables;

  private constructor(file: string, envFile: string, known: Variables) {
    this.file = file;
    this.envFile = envFile;
    this.known = known;
  }

  /** Refuses a place that cannot be written to, before anyone has typed a token. */
  static async open(named: string | undefined): Promise<Destination> {
    const file = findConfigFile({ file: named }) ?? resolve("forkline.yaml");
    const envFile = join(dirname(file), ".env");
    const known = new Variables(process.env, await readEnvFile(envFile));
    attempt(file, () => accessSync(nearestExisting(dirname(file)), constants.W_OK));
    return new Destination(file, envFile, known);
  }

  get exists(): boolean {
    return existsSync(this.file);
  }

  /** The variables whose values in `.env` a write would replace. */
  async conflicts({ variables }: Rendered): Promise<string[]> {
    return conflictsIn(await readEnvFile(this.envFile), variables);
  }

  /** Gives the files that it wrote. Neither is put in place unless both could be made. */
  async write({ yaml, variables }: Rendered): Promise<string[]> {
    const files = new Map([[this.file, yaml]]);
    if (variables.size > 0)
      files.set(this.envFile, withVariables(await readEnvFile(this.envFile), variables));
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
}

async function readEnvFile(file: string): Promise<string> {
  const result = existsSync(file) ? await readText(file) : { text: "" };
  if ("text" in result) return result.text;
  throw new Refusal(
    `${file} ${result.problem} Or put the config in another folder, with --config.`,
  );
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
