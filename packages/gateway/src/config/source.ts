import { existsSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import type { ChannelPlugin } from "@forkline/sdk";
import { type FileText, findConfigFile, readText, resolvePath, stampOf } from "./files.ts";
import { checkPlugins, valuesAsText, withChannelsFor } from "./from-code.ts";
import { ConfigError, Problems } from "./problems.ts";
import { parseYaml } from "./syntax.ts";
import { isSection, readTree, type Section, sectionOf } from "./tree.ts";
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
  /** The plugins that a program has given, by id. */
  plugins: Map<string, ChannelPlugin>;
  /** True if a channel may lack its plugin for now, because the program can still give one. */
  awaitsPlugins: boolean;
  variables: Variables;
  problems: Problems;
  stamps: Map<string, string>;
  /** Makes a path from the config absolute. */
  resolve(path: string): string;
  /** Reads a file that the config depends on, and adds it to the watched files. */
  read(file: string): Promise<FileText>;
}

/** Reads and parses the config. Throws at once if that fails, because no key can be checked then. */
export async function openSource(options: LoadOptions, awaitsPlugins = false): Promise<Source> {
  const { env = process.env, cwd = process.cwd(), home = homedir() } = options;
  const hasValues = options.values !== undefined;
  const file = hasValues ? undefined : findConfigFile(options);
  const folder = file ? dirname(file) : cwd;
  const problems = new Problems(file ?? (hasValues ? "values" : "environment"));
  const plugins = checkPlugins(options.plugins ?? [], problems);
  const stamps = new Map<string, string>();
  const resolve = (path: string): string => resolvePath(path, folder, home);
  const read = (path: string): Promise<FileText> => {
    stamps.set(path, stampOf(path));
    return readText(path);
  };
  const common = {
    file,
    folder,
    home,
    env: options.env,
    plugins,
    awaitsPlugins,
    problems,
    stamps,
    resolve,
    read,
  };
  if (!file) {
    const variables = new Variables(env);
    const text = hasValues && valuesAsText(options.values, problems);
    const tree = text
      ? readTree(parseYaml(text, problems), variables, problems)
      : { channels: { webchat: {} } };
    return { ...common, variables, tree: withChannelsFor(plugins, sectionOf(tree)) };
  }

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
  if (isSection(tree)) return { ...common, variables, tree: withChannelsFor(plugins, tree) };
  problems.add([], 'the file must be made of "key: value" lines, with a space after each colon.');
  throw new ConfigError(problems.list());
}
