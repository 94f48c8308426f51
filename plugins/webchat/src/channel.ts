/**
 * Passes messages between the host and the clients of the channel's socket. The browser app draws from
 * stored rows instead, so a message is delivered whether or not a client is connected.
 */
import { once } from "node:events";
import {
  type Channel,
  type CommandInfo,
  type Connection,
  DeliveryError,
  type Listener,
  type OutboundPart,
} from "@forkline/sdk";
import { isEmoji, type PageEvent, takeFrames } from "./frames.ts";
import { CHAT, type PageFrame, type PluginFrame } from "./protocol.ts";

function report(listener: Listener, event: PageEvent): Promise<void> | undefined {
  switch (event.kind) {
    case "message":
      return listener.message(event.message);
    case "press":
      return listener.press(event.press);
    case "edit":
      return listener.edited?.(event.edit);
    case "deletion":
      return listener.deleted?.(event.deletion);
    case "reaction":
      return listener.reacted?.(event.reaction);
  }
}

/** What every client is told of a frame that has been stored. */
function echoOf(frame: PageFrame): PluginFrame | undefined {
  switch (frame.type) {
    case "say": {
      const { id, text, replyToId, hidden } = frame;
      const files = frame.files?.map(({ name }) => name);
      const message = { id, fromSelf: false, at: Date.now(), text, replyToId, files };
      return hidden ? undefined : { type: "message", message };
    }
    case "press":
      return undefined;
    case "edit":
      return { type: "reworded", id: frame.messageId, text: frame.text };
    case "delete":
      return { type: "removed", id: frame.messageId };
    case "react":
      return { type: "reacted", id: frame.messageId, emoji: frame.emoji, fromSelf: false };
  }
}

export function openWebchat(): Channel {
  const pages = new Set<Connection>();
  let host: Listener | undefined;
  let commands: CommandInfo[] = [];

  function tell(frame: PluginFrame, to: Iterable<Connection> = pages): void {
    const text = JSON.stringify(frame);
    for (const page of to) page.send(text);
  }

  function show(type: "message" | "edited", id: string, part: OutboundPart): string {
    const { place, content, replyToId, buttons, preview, file } = part;
    if (place.chatId !== CHAT.chatId) {
      throw new DeliveryError("forbidden", `The web chat has one chat, "${CHAT.chatId}".`);
    }
    const { text } = content;
    tell({
      type,
      message: { id, fromSelf: true, at: Date.now(), text, replyToId, buttons, preview, file },
    });
    return id;
  }

  return {
    async listen(listener) {
      host = listener;
      listener.connected();
      if (!listener.signal.aborted) await once(listener.signal, "abort");
      host = undefined;
      for (const page of pages) page.close();
    },
    async serve(page) {
      const listener = host;
      if (!listener) return;
      pages.add(page);
      try {
        tell({ type: "commands", commands }, [page]);
        await takeFrames(page, async (frame, event) => {
          await report(listener, event);
          const echo = echoOf(frame);
          if (echo) tell(echo);
          return undefined;
        });
      } finally {
        pages.delete(page);
      }
    },
    // The key is the id, so a part that is sent twice is one message.
    send: async (part) => show("message", part.key, part),
    // The host keeps the bytes with the message, and pages fetch them from it.
    sendFile: async (part) => show("message", part.key, part),
    async react(_place, id, emoji) {
      if (!isEmoji(emoji)) throw new DeliveryError("bad-format", "A reaction must be an emoji.");
      tell({ type: "reacted", id, emoji, fromSelf: true });
    },
    edit: async (id, part) => void show("edited", id, part),
    delete: async (_place, id) => tell({ type: "removed", id }),
    typing: async () => tell({ type: "typing" }),
    download: async ({ handle }) => Buffer.from(handle, "base64"),
    async registerCommands(menu) {
      commands = menu;
      tell({ type: "commands", commands });
    },
  };
}
