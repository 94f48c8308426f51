import { type ChannelPlugin, SetupError } from "@forkline/sdk";
import { pluginOf } from "./check.ts";

/** Imported on demand, so that a channel that is not enabled costs nothing. */
const BUNDLED = new Map<string, () => Promise<unknown>>([
  ["telegram", () => import("@forkline/plugin-telegram")],
  ["discord", () => import("@forkline/plugin-discord")],
  ["slack", () => import("@forkline/plugin-slack")],
  ["webchat", () => import("@forkline/plugin-webchat")],
  ["irc", () => import("@forkline/plugin-irc")],
  ["terminal", () => import("@forkline/plugin-terminal")],
]);

export const BUNDLED_CHANNELS: readonly string[] = [...BUNDLED.keys()];

export async function loadBundledPlugin(name: string): Promise<ChannelPlugin> {
  const load = BUNDLED.get(name);
  if (load) return pluginOf(await load(), name);
  throw new SetupError(
    `${name} is not a bundled channel. Those are ${BUNDLED_CHANNELS.join(", ")}.`,
  );
}
