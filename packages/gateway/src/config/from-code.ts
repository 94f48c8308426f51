/** What a program gives in place of a config file, and of the packages that a file names. */
import { type ChannelPlugin, isRecord, reasonOf, SetupError } from "@forkline/sdk";
import { pluginOf } from "../plugins/check.ts";
import type { Problems } from "./problems.ts";
import { isSection, type Section, sectionOf } from "./tree.ts";

/** The values as YAML, so that they pass the same checks as a file. Each problem is on line 1. */
export function valuesAsText(values: unknown, problems: Problems): string {
  const check = (key: string, value: unknown): unknown => {
    if (typeof value === "function") problems.add([], `${key} is a function, which no key takes.`);
    if (typeof value === "number" && Math.abs(value) > Number.MAX_SAFE_INTEGER) {
      problems.add(
        [],
        `${value} is too large for a number, and has lost digits. Write it as a string.`,
      );
    }
    return typeof value === "bigint" ? String(value) : value;
  };
  try {
    if (isRecord(values)) return JSON.stringify(values, check);
    problems.add([], "must be an object with the keys of a config file.");
  } catch (error) {
    problems.add([], `must be plain data: ${reasonOf(error).split("\n")[0]}.`);
  }
  return "{}";
}

/** Gives the plugins that keep the contract, by id. */
export function checkPlugins(given: unknown, problems: Problems): Map<string, ChannelPlugin> {
  const plugins = new Map<string, ChannelPlugin>();
  if (!Array.isArray(given)) problems.add([], "The option plugins must be a list of plugins.");
  for (const [index, value] of (Array.isArray(given) ? given : []).entries()) {
    try {
      const plugin = pluginOf({ default: value }, `at plugins[${index}]`);
      if (plugins.has(plugin.id)) throw new SetupError(`Two plugins have the id ${plugin.id}.`);
      plugins.set(plugin.id, plugin);
    } catch (error) {
      if (!SetupError.is(error)) throw error;
      problems.add(["plugins", index], error.message);
    }
  }
  return plugins;
}

/** A plugin that no channel of the config uses runs as the channel of its id. */
export function withChannelsFor(plugins: Map<string, ChannelPlugin>, tree: Section): Section {
  if (tree.channels !== undefined && !isSection(tree.channels)) return tree;
  const channels = sectionOf(tree.channels);
  const used = Object.entries(channels).flatMap(([name, section]) => [
    name.toLowerCase(),
    sectionOf(section).plugin,
  ]);
  const added = [...plugins.keys()].filter((id) => !used.includes(id)).map((id) => [id, {}]);
  return added.length > 0
    ? { ...tree, channels: { ...channels, ...Object.fromEntries(added) } }
    : tree;
}
