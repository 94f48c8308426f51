/**
 * The page's socket. It stores the page's frames in the inbox and says when rows have changed, and so
 * works on any gateway, whichever one holds the web chat's account.
 */
import { commandMenu, type Engine, type Table } from "@forkline/core";
import { takeFrames } from "@forkline/plugin-webchat/frames";
import type { PluginFrame } from "@forkline/plugin-webchat/protocol";
import type { Connection } from "@forkline/sdk";
import { webchatAddress } from "./chat-api.ts";

/** Changes within this time go out as one frame. */
const GATHER_MS = 40;
const SHOWN: Table[] = ["conversations", "entries", "bindings", "inbox", "queue", "turns", "links"];

export async function serveChat(engine: Engine, page: Connection): Promise<void> {
  const tell = (frame: PluginFrame): void => page.send(JSON.stringify(frame));
  let timer: NodeJS.Timeout | undefined;
  const noteChange = (): void => {
    timer ??= setTimeout(() => {
      timer = undefined;
      tell({ type: "changed" });
    }, GATHER_MS);
  };
  const listeners = [
    engine.events.on("committed", ({ tables }) => {
      if (tables.some((table) => SHOWN.includes(table))) noteChange();
    }),
    engine.events.on("storeReconnected", noteChange),
    engine.events.on("configChanged", noteChange),
  ];
  try {
    tell({ type: "commands", commands: commandMenu(engine.context) });
    await takeFrames(page, async (_frame, event) => {
      const address = webchatAddress(engine);
      if (!address) return "The web chat is off.";
      await engine.receive(address, event);
      return undefined;
    });
  } finally {
    for (const remove of listeners) remove();
    clearTimeout(timer);
  }
}
