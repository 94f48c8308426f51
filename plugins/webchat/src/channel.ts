/** Passes messages between the host and every open page. A page reads what it missed from the host. */
import { once } from "node:events";
import {
  type Channel,
  type CommandInfo,
  type Connection,
  DeliveryError,
  type Listener,
  type OutboundPart,
} from "@forkline/sdk";
import { editOf, isEmoji, messageOf, pressOf, reactionOf, readFrame } from "./inbound.ts";
import { CHAT, type PageFrame, type PluginFrame, type Say } from "./protocol.ts";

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

  async function take(listener: Listener, frame: PageFrame): Promise<void> {
    switch (frame.type) {
      case "say":
        return takeMessage(listener, frame);
      case "press":
        return listener.press(pressOf(frame));
      case "edit":
        await listener.edited?.(editOf(frame));
        return tell({ type: "reworded", id: frame.messageId, text: frame.text });
      case "delete":
        await listener.deleted?.({ place: CHAT, messageId: frame.messageId });
        return tell({ type: "removed", id: frame.messageId });
      case "react":
        await listener.reacted?.(reactionOf(frame));
        return tell({ type: "reacted", id: frame.messageId, emoji: frame.emoji, fromSelf: false });
    }
  }

  async function takeMessage(listener: Listener, frame: Say): Promise<void> {
    await listener.message(messageOf(frame));
    if (frame.hidden) return;
    const { id, text, replyToId } = frame;
    const files = frame.files?.map(({ name }) => name);
    tell({
      type: "message",
      message: { id, fromSelf: false, at: Date.now(), text, replyToId, files },
    });
  }

  return {
    async listen(listener) {
      host = listener;
      listener.connected();
      if (!listener.signal.aborted) await once(listener.signal, "abort");
      host = undefined;
      for (const page of pages) page.close();
    },
    // A frame that cannot be stored ends the connection, and the page sends it again on the next.
    async serve(page) {
      const listener = host;
      if (!listener) return;
      pages.add(page);
      try {
        tell({ type: "commands", commands }, [page]);
        for await (const text of page.frames) {
          const frame = readFrame(text);
          if (frame.type !== "refused") await take(listener, frame);
          tell(frame.type === "refused" ? frame : { type: "stored", id: frame.id }, [page]);
        }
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
