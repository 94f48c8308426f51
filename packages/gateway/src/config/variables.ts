import { parse } from "dotenv";
import type { Environment } from "./types.ts";

const REFERENCE = /\$\$\{|\$\{\s*([A-Za-z_]\w*)\s*\}|\$\{/g;

/** The environment with a `.env` file's variables, by the same rule as `Variables.get`. */
export function withDotEnv(env: Environment, dotEnv: Record<string, string>): Environment {
  const unset = Object.entries(dotEnv).filter(([name]) => !env[name]?.trim());
  return { ...env, ...Object.fromEntries(unset) };
}

/** Looks variables up in the environment first, and then in a `.env` file. */
export class Variables {
  /** The variables that the config has referred to. */
  readonly used = new Map<string, string>();
  readonly dotEnv: Record<string, string>;
  readonly #layers: Environment[];

  constructor(env: Environment, dotEnvText = "") {
    this.dotEnv = parse(dotEnvText);
    this.#layers = [env, this.dotEnv];
  }

  /** A blank value counts as not set: it is what a template or a compose file leaves behind. */
  get(name: string): string | undefined {
    return this.#layers
      .map((layer) => layer[name])
      .find((value) => typeof value === "string" && value.trim() !== "");
  }

  /** Replaces each `${NAME}`, once: what a variable holds is never expanded again. */
  expand(text: string, report: (message: string) => void): string {
    const unset = new Set<string>();
    const expanded = text.replace(REFERENCE, (match, name: string | undefined) => {
      if (match === "$${") return "${";
      if (name === undefined) {
        report("has a ${ that names no variable. Write ${NAME}, or $${ for the characters ${.");
        return match;
      }
      const value = this.get(name);
      if (value === undefined) unset.add(name);
      else this.used.set(name, value);
      return value ?? match;
    });
    if (unset.size > 0) {
      const [verb, pronoun] = unset.size > 1 ? ["are", "them"] : ["is", "it"];
      report(
        `${[...unset].join(" and ")} ${verb} not set. Set ${pronoun} in the environment, or in a .env file beside the config.`,
      );
    }
    return expanded;
  }
}
