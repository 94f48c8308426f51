import { existsSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { type FileText, findConfigFile, readText, resolvePath, stampOf } from "./files.ts";
import { ConfigError, Problems } from "./problems.ts";
import { parseYaml } from "./syntax.ts";
import { isSection, readTree, type Section } from "./tree.ts";
import type { Environment, LoadOptions } from "./types.ts";
import { Variables } from "./variables.ts";

/** A config that has been read but not yet checked, with all that its checks need. */
export interface Source {
  file: string | undefined;
  tree: Section;
  folder: string;
  home: string;
  /** The environment that was given in place of the process's. */
  env: Environment | undefined;
  variables: Variables;
  problems: Problems;
  stamps: Map<string, string>;
  /** Makes a path from the config absolute. */
  resolve(path: string): string;
  /** Reads a file that the config depends on, and adds it to the watched files. */
  read(file: string): Promise<FileText>;
}

/** Reads and parses the config. Throws at once if that fails, because no key can be checked then. */
export async function openSource(options: LoadOptions): Promise<Source> {
  const { env = process.env, cwd = process.cwd(), home = homedir() } = options;
  const file = findConfigFile(options);
  const folder = file ? dirname(file) : cwd;
  const problems = new Problems(file ?? "environment");
  const stamps = new Map<string, string>();
  const resolve = (path: string): string => resolvePath(path, folder, home);
  const read = (path: string): Promise<FileText> => {
    stamps.set(path, stampOf(path));
    return readText(path);
  };
  const common = { file, folder, home, env: options.env, problems, stamps, resolve, read };
  if (!file)
    return { ...common, variables: new Variables(env), tree: { channels: { webchat: {} } } };

  const mustRead = async (path: string): Promise<string> => {
    const result = await read(path);
    if ("text" in result) return result.text;
    const message = `the file ${result.problem}`;
    throw new ConfigError([{ file: path, line: 1, key: "", message }]);
  };
  const parsed = parseYaml(await mustRead(file), problems);
  if (problems.any) throw new ConfigError(problems.list());

  // `.env` is also a common name for a folder that holds a Python environment.
  const dotEnv = join(folder, ".env");
  stamps.set(dotEnv, stampOf(dotEnv));
  const hasDotEnv = existsSync(dotEnv) && !statSync(dotEnv).isDirectory();
  const variables = new Variables(env, hasDotEnv ? await mustRead(dotEnv) : "");

  const tree = readTree(parsed, variables, problems) ?? {};
  if (isSection(tree)) return { ...common, variables, tree };
  problems.add([], 'the file must be made of "key: value" lines, with a space after each colon.');
  throw new ConfigError(problems.list());
}
