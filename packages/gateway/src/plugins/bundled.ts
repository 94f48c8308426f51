import { type ChannelPlugin, SetupError } from "@forkline/sdk";
import { pluginOf } from "./check.ts";

/** Imported on demand, so that a channel that is not enabled costs nothing. */
const BUNDLED = new Map<string, () => Promise<unknown>>([
  ["telegram", () => import("@forkline/plugin-telegram")],
  ["discord", () => import("@forkline/plugin-discord")],
  ["slack", () => import("@forkline/plugin-slack")],
  ["webchat", () => import("@forkline/plugin-webchat")],
  ["irc", () => import("@forkline/plugin-irc")],
  ["matrix", () => import("@forkline/plugin-matrix")],
  ["terminal", () => import("@forkline/plugin-terminal")],
]);

export const BUNDLED_CHANNELS: readonly string[] = [...BUNDLED.keys()];

/** Plugins that serve several platforms. A channel names one with its `plugin` key. */
const BRIDGES = new Map([["chat-sdk", () => import("@forkline/plugin-chat-sdk")]]);

/**
 * The names that always mean a bundled plugin. A config may have used any other for a package of its
 * own before Forkline bundled one, so there an installed package comes first.
 */
export const RESERVED_NAMES = ["telegram", "discord", "slack", "webchat", "irc", "terminal"];

export const isBundled = (name: string): boolean => BUNDLED.has(name) || BRIDGES.has(name);

/** The bundled plugins that have been loaded. An outside plugin may have the id of one. */
export const loadedBundledPlugins = new WeakSet<ChannelPlugin>();

export async function loadBundledPlugin(name: string): Promise<ChannelPlugin> {
  const load = BUNDLED.get(name) ?? BRIDGES.get(name);
  if (load) {
    const plugin = pluginOf(await load(), name);
    loadedBundledPlugins.add(plugin);
    return plugin;
  }
  throw new SetupError(
    `${name} is not a bundled channel. Those are ${BUNDLED_CHANNELS.join(", ")}.`,
  );
}
