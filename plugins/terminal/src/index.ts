/** The terminal as a channel: one person, one direct chat. */
import { type ChannelPlugin, definePlugin } from "@forkline/sdk";
import { openTerminal, type TerminalOptions } from "./channel.ts";

export { withoutControls } from "./screen.ts";
export type { TerminalOptions };

export function terminalPlugin(options: TerminalOptions): ChannelPlugin {
  return definePlugin({
    id: "terminal",
    apiVersion: 1,
    trusted: true,
    limits: { textLength: 100_000, editIntervalMs: 100 },
    threading: { style: "quote", defaultMode: "off" },
    open: () => openTerminal(options),
  });
}

export default terminalPlugin({});
