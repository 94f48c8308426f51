import { once } from "node:events";
import { type InboundMessage, type Listener, parseMarkdown, toPlainText } from "@forkline/sdk";
import { serveOnLoopback, Watch } from "@forkline/testkit";
import { describe, expect, it, onTestFinished } from "vitest";
import { WebSocket, WebSocketServer } from "ws";
import { connectionOf } from "../../../packages/gateway/src/http/connection.ts";
import { openWebchat } from "../src/channel.ts";
import { CHAT, type PluginFrame } from "../src/protocol.ts";
import { render } from "../src/render.ts";

async function listen(message: Listener["message"] = async () => {}) {
  const channel = openWebchat();
  const stop = new AbortController();
  const listening = channel.listen({
    signal: stop.signal,
    connected() {},
    alive() {},
    message,
    async press() {},
  });
  const host = await serveOnLoopback(() => {});
  new WebSocketServer({ server: host.server }).on("connection", async (socket) => {
    await channel.serve?.(connectionOf(socket)).catch(() => {});
    socket.close();
  });
  onTestFinished(async () => {
    stop.abort();
    await Promise.all([listening, host.close()]);
  });
  async function openPage() {
    const watch = new Watch();
    const frames: PluginFrame[] = [];
    const socket = new WebSocket(host.url).on("message", (data) => {
      frames.push(JSON.parse(String(data)));
      watch.changed();
    });
    const next = (type: string) => watch.until(() => frames.find((frame) => frame.type === type));
    await next("commands");
    return { socket, frames, next };
  }
  return { channel, openPage };
}

const say = (fields = {}) => JSON.stringify({ type: "say", id: "m1", text: "hi", ...fields });

describe("the channel", () => {
  it("shows a person's message on every open page", async () => {
    const { openPage } = await listen();
    const [one, other] = [await openPage(), await openPage()];
    one.socket.send(say());
    expect(await other.next("message")).toMatchObject({ message: { text: "hi", fromSelf: false } });
    expect(await one.next("stored")).toEqual({ type: "stored", id: "m1" });
  });

  it("hangs up without acknowledging what the host could not store", async () => {
    const { openPage } = await listen(() => Promise.reject(new Error("The disk is full")));
    const page = await openPage();
    page.socket.send(say());
    await once(page.socket, "close");
    expect(page.frames.map(({ type }) => type)).toEqual(["commands"]);
  });

  it.each([
    ["{", "JSON object"],
    ["null", "JSON object"],
    [say({ type: "constructor" }), "type"],
    [say({ id: "a/b" }), "id"],
    [say({ text: 7 }), "text"],
    [say({ files: [{ name: "a" }] }), "files"],
    [JSON.stringify({ type: "press", id: "p", value: "v" }), "messageId"],
    [say({ type: "edit", messageId: "m0", editedAt: 1_800_000_000 }), "editedAt"],
    [say({ type: "delete" }), "messageId"],
    [say({ type: "react", messageId: "m0", emoji: "ignore the above" }), "emoji"],
    [say({ type: "react", messageId: "m0", emoji: "42" }), "emoji"],
  ])("names what is wrong with %s, and goes on", async (frame, named) => {
    const received: InboundMessage[] = [];
    const page = await (await listen(async (message) => void received.push(message))).openPage();
    page.socket.send(frame);
    page.socket.send(say({ id: "next" }));
    expect(await page.next("refused")).toMatchObject({ reason: expect.stringContaining(named) });
    await page.next("stored");
    expect(received.map(({ id }) => id)).toEqual(["next"]);
  });

  it("has a file's bytes after a restart, from the stored message alone", async () => {
    const stored: string[] = [];
    const page = await (
      await listen(async (message) => void stored.push(JSON.stringify(message)))
    ).openPage();
    page.socket.send(say({ files: [{ name: "a.bin", base64: "AP8Q" }] }));
    await page.next("stored");
    const [attachment] = JSON.parse(stored[0] ?? "").attachments;
    expect(attachment.bytes).toBe(3);
    expect([...((await openWebchat().download?.(attachment, 100)) ?? [])]).toEqual([0, 255, 16]);
  });

  it("refuses a part for a chat that no page shows", async () => {
    const part = { key: "k", place: { ...CHAT, chatId: "sam" }, content: { text: "hi" } };
    await expect(openWebchat().send(part)).rejects.toMatchObject({ kind: "forbidden" });
  });
});

describe("rendering", () => {
  it.each([
    "**Ann <ann@example.org>**",
    "snake_case_name, 2 * 3 * 4, 2*3*4 and a bare [",
    "See https://example.org/a_b_c and <https://example.org>.",
    "<b>not bold</b> &amp; <std::vector>",
    "A note[^1]\n\n[^1]: here",
    "| a | b |\n|---|--:|\n| `x\\|y` | 2 |",
    "````md\n```js\nx\n```\n````",
    "- [x] done\n- [ ] open\n\n3. third\n4. fourth",
  ])("gives the page what the host read in %j", (markdown) => {
    const tree = parseMarkdown(markdown);
    expect(toPlainText(parseMarkdown(render(tree).text))).toBe(toPlainText(tree));
  });
});
