/** Stands in for the page: it speaks the page's protocol over a real WebSocket. */
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import {
  type Channel,
  type ChannelPlugin,
  type OutboundFile,
  parseMarkdown,
  toPlainText,
} from "@forkline/sdk";
import {
  type Driver,
  type SeenMessage,
  type SeenReaction,
  serveOnLoopback,
  Watch,
} from "@forkline/testkit";
import { WebSocket, WebSocketServer } from "ws";
import { connectionOf } from "../../../packages/gateway/src/http/connection.ts";
import webchat from "../src/index.ts";
import {
  CHAT,
  type ChatMessage,
  OWNER,
  type PageFrame,
  type PluginFrame,
} from "../src/protocol.ts";

export interface WebchatDriver extends Driver {
  /** Opens the chat of a running gateway, and reads what it missed. Call it after each start. */
  connect(url: string, token: string): Promise<void>;
  /** For tests with no gateway: the plugin, with this driver connected to whatever it opens. */
  plugin: ChannelPlugin;
  /** Every frame that has come. */
  frames: PluginFrame[];
  /** Frames of ours that the plugin turned down. */
  refused: PluginFrame[];
}

/** There is one person, whatever the number. A message's `text` is what the page shows of it. */
export async function startWebchat(): Promise<WebchatDriver> {
  const watch = new Watch();
  const frames: PluginFrame[] = [];
  const refused: PluginFrame[] = [];
  const seen = new Map<string, SeenMessage>();
  const values = new Map<string, string>();
  const unstored = new Map<string, PageFrame>();
  const reactions: SeenReaction[] = [];
  /** With no gateway, the driver keeps sent files' bytes in its place. */
  const kept = new Map<string, Uint8Array>();
  let readFile = async (id: string) => kept.get(id);
  let editedAt = 0;
  let socket: WebSocket | undefined;
  let channel: Channel | undefined;

  const host = await serveOnLoopback(({ json }) => json(404, {}));
  new WebSocketServer({ server: host.server }).on("connection", async (client) => {
    await channel?.serve?.(connectionOf(client)).catch(() => {});
    client.close();
  });

  function see({ id, fromSelf, text: markdown, replyToId, buttons, file }: ChatMessage) {
    if (!fromSelf) return;
    const text = toPlainText(parseMarkdown(markdown));
    const earlier = seen.get(id)?.revisions ?? [];
    const revisions = earlier.at(-1) === text ? earlier : [...earlier, text];
    for (const { label, value } of buttons ?? []) values.set(`${id} ${label}`, value);
    const labels = buttons?.map(({ label }) => label);
    const message = Object.assign(seen.get(id) ?? { id, place: CHAT }, { text, revisions });
    seen.set(id, Object.assign(message, { replyToId, buttons: labels }));
    if (file) void fetchFile(message, file);
  }

  async function fetchFile(message: SeenMessage, { name, mediaType, showAs }: OutboundFile) {
    const bytes = await readFile(message.id).catch(() => undefined);
    if (bytes) message.files = [{ name, mediaType, bytes, shownAs: showAs }];
    watch.changed();
  }

  function receive(frame: PluginFrame) {
    frames.push(frame);
    if ("message" in frame) see(frame.message);
    if (frame.type === "removed") Object.assign(seen.get(frame.id) ?? {}, { deleted: true });
    if (frame.type === "reacted" && frame.fromSelf) {
      reactions.push({ place: CHAT, messageId: frame.id, emoji: frame.emoji });
    }
    if (frame.type === "refused") refused.push(frame);
    if (frame.type === "stored" || frame.type === "refused") unstored.delete(frame.id ?? "");
    watch.changed();
  }

  async function dial(url: string, headers = {}) {
    socket?.terminate();
    const opened = new WebSocket(url, { headers });
    socket = opened;
    opened.on("message", (data) => receive(JSON.parse(String(data)))).on("error", () => {});
    opened.on("open", () => {
      for (const frame of unstored.values()) opened.send(JSON.stringify(frame));
    });
    await once(opened, "message");
  }

  function send(frame: PageFrame) {
    unstored.set(frame.id, frame);
    if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(frame));
    return frame.id;
  }

  return {
    settings: {},
    frames,
    refused,
    plugin: {
      ...webchat,
      async open(context) {
        const opened = await webchat.open(context);
        channel = opened;
        return {
          ...opened,
          async sendFile(part, bytes, signal) {
            kept.set(part.key, bytes);
            return String(await opened.sendFile?.(part, bytes, signal));
          },
          listen(listener) {
            const connected = () => void dial(host.url).then(listener.connected, () => {});
            return opened.listen({ ...listener, connected });
          },
        };
      },
    },
    async connect(url, token) {
      const headers = { authorization: `Bearer ${token}` };
      readFile = async (id) => {
        const response = await fetch(`${url}/api/chat/messages/${id}/file`, { headers });
        return response.ok ? new Uint8Array(await response.arrayBuffer()) : undefined;
      };
      const from = frames.length;
      await dial(`${url}/channels/webchat/default`, headers);
      const history = await fetch(`${url}/api/chat/messages`, { headers });
      const { messages } = (await history.json()) as { messages: ChatMessage[] };
      const live = frames.slice(from).map((frame) => "message" in frame && frame.message.id);
      for (const message of messages) if (!live.includes(message.id)) see(message);
      watch.changed();
    },
    user: () => OWNER.id,
    direct: () => CHAT,
    async say({ text, replyTo, files }) {
      const uploads = files?.map(({ bytes, voice, ...file }) => ({
        ...file,
        voice: voice && true,
        base64: Buffer.from(bytes).toString("base64"),
      }));
      return send({ type: "say", id: randomUUID(), text, replyToId: replyTo, files: uploads });
    },
    async press({ id }, label) {
      const value = values.get(`${id} ${label}`);
      if (value === undefined) throw new Error(`The message has no button "${label}"`);
      send({ type: "press", id: randomUUID(), messageId: id, value });
    },
    edit(_place, messageId, text) {
      editedAt = Math.max(Date.now(), editedAt + 1);
      send({ type: "edit", id: randomUUID(), messageId, text, editedAt });
    },
    delete: (_place, messageId) => void send({ type: "delete", id: randomUUID(), messageId }),
    react: (_place, messageId, emoji) =>
      void send({ type: "react", id: randomUUID(), messageId, emoji }),
    reactions: () => reactions,
    messages: () => [...seen.values()],
    until: (check) => watch.until(check),
    async close() {
      socket?.terminate();
      await host.close();
    },
  };
}
