/** What the web chat's page reads from the store: its history, its files, and its person's tree. */
import { type Address, type Engine, identify, type PersonAt, withAssistant } from "@forkline/core";
import { CHAT, type ChatMessage, OWNER } from "@forkline/plugin-webchat/protocol";
import { Hono } from "hono";
import {
  branchFromEntry,
  chatFile,
  chatHistory,
  conversationTree,
  type KeptMessage,
} from "../console/index.ts";
import type { HistoryView } from "./views.ts";

const MOST_TREE_PAGES = 50;

/** Whatever a file holds, a browser only saves it, and runs none of it as a page of the gateway. */
const FILE_HEADERS = {
  "content-type": "application/octet-stream",
  "content-disposition": "attachment",
  "content-security-policy": "default-src 'none'; sandbox",
};

type WithPerson = { Variables: { at: PersonAt } };

export function webchatAddress({ context }: Engine): Address | undefined {
  const account = [...context.accounts.values()].find(({ plugin }) => plugin.id === "webchat");
  return account && { channel: account.channel, accountId: account.accountId, place: CHAT };
}

const chatMessage = ({
  messageId,
  content,
  editedAt,
  file,
  ...rest
}: KeptMessage): ChatMessage => ({
  id: messageId,
  text: content.text,
  edited: editedAt ? true : undefined,
  file: file && {
    name: file.name,
    mediaType: file.mediaType,
    size: file.size,
    showAs: file.showAs,
  },
  ...rest,
});

export function chatApi(engine: Engine): Hono<WithPerson> {
  return new Hono<WithPerson>()
    .use(async (c, next) => {
      const address = webchatAddress(engine);
      const person = address && (await identify(engine.context, address, OWNER));
      if (!address || !person) {
        const error =
          "The web chat is off. It needs channels.webchat, with a dmPolicy other than disabled.";
        return c.json({ error }, 404);
      }
      c.set("at", withAssistant(engine.context.config(), { ...address, person }));
      return next();
    })
    .get("/messages", async (c) => {
      const { messages, quoted, more } = await chatHistory(
        engine,
        c.var.at,
        c.req.query("before") || undefined,
      );
      return c.json<HistoryView>({
        messages: messages.map(chatMessage),
        quoted: quoted.map(chatMessage),
        more,
      });
    })
    .get("/messages/:id/file", async (c) => {
      const bytes = await chatFile(engine, c.var.at, c.req.param("id"));
      return bytes
        ? c.body(bytes as Uint8Array<ArrayBuffer>, 200, FILE_HEADERS)
        : c.json({ error: "That message has no file, or the file has been erased." }, 404);
    })
    .get("/tree", async (c) => {
      const pages = Number(c.req.query("pages") ?? 1);
      if (!Number.isInteger(pages) || pages < 1 || pages > MOST_TREE_PAGES) {
        return c.json({ error: `pages must be a whole number from 1 to ${MOST_TREE_PAGES}.` }, 400);
      }
      return c.json(await conversationTree(engine.context, c.var.at, pages));
    })
    .post("/entries/:id/branch", async (c) =>
      (await branchFromEntry(engine, c.var.at, c.req.param("id")))
        ? c.body(null, 204)
        : c.json({ error: "None of the web chat's conversations has that message." }, 404),
    );
}
