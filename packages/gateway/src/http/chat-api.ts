/** `/api/chat`: the conversations, files and tree of the web chat's person. */
import {
  type Address,
  type Engine,
  identify,
  type OperatorResult,
  oneLine,
  type PersonAt,
  withAssistant,
} from "@forkline/core";
import { CHAT, type ChatMessage, OWNER } from "@forkline/plugin-webchat/protocol";
import { type Context, Hono } from "hono";
import { deleteConversation, renameConversation } from "../chat/changes.ts";
import { entryBytes, uploadedBytes } from "../chat/files.ts";
import { conversationPage } from "../chat/page.ts";
import { searchConversations } from "../chat/search.ts";
import {
  branchFromEntry,
  chatFile,
  chatHistory,
  conversationTree,
  type KeptMessage,
} from "../console/index.ts";
import type { HistoryView } from "./views.ts";

const PAGE = 60;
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

/** The web chat's person and assistant. Undefined where the chat is off. */
async function ownerOf(engine: Engine): Promise<PersonAt | undefined> {
  const address = webchatAddress(engine);
  const person = address && (await identify(engine.context, address, OWNER));
  return person && withAssistant(engine.context.config(), { ...address, person });
}

const download = (c: Context, bytes: Uint8Array | undefined): Response =>
  bytes
    ? c.body(bytes as Uint8Array<ArrayBuffer>, 200, FILE_HEADERS)
    : c.json({ error: "That message has no file, or the file has been erased." }, 404);

function resultOf(c: Context, result: OperatorResult): Response {
  if (result.kind === "done") return c.body(null, 204);
  return c.json({ error: result.reason }, result.kind === "missing" ? 404 : 409);
}

export function chatApi(engine: Engine): Hono<WithPerson> {
  const { store } = engine.context;
  return (
    new Hono<WithPerson>()
      // The console links to anyone's conversation, so this route also works where the chat is off.
      .get("/conversation", async (c) => {
        const { id, target, ...extent } = c.req.query();
        const [since, count] = [Number(extent.since ?? Infinity), Number(extent.count ?? PAGE)];
        if (!(since >= 0 && count >= 0)) {
          return c.json({ error: "since and count must be numbers, 0 or more." }, 400);
        }
        const query = { id, target, since, count };
        const page = await conversationPage(engine.context, await ownerOf(engine), query);
        const error = "There is no such conversation. It may have been deleted.";
        return page ? c.json(page) : c.json({ error }, 404);
      })
      .use(async (c, next) => {
        const owner = await ownerOf(engine);
        if (!owner) {
          const error =
            "The web chat is off. It needs channels.webchat, with a dmPolicy other than disabled.";
          return c.json({ error }, 404);
        }
        c.set("at", owner);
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
      .get("/messages/:id/file", async (c) =>
        download(c, await chatFile(engine, c.var.at, c.req.param("id"))),
      )
      .get("/messages/:id/files/:index", async (c) => {
        const { id, index } = c.req.param();
        return download(c, await uploadedBytes(store, c.var.at, id, Number(index)));
      })
      .get("/entries/:id/files/:fileId", async (c) => {
        const { id, fileId } = c.req.param();
        return download(c, await entryBytes(store, c.var.at, id, fileId));
      })
      .get("/search", async (c) =>
        c.json(await searchConversations(store, c.var.at, c.req.query("words")?.trim() ?? "")),
      )
      .post("/conversations/:id/rename", async (c) => {
        const given: unknown = (await c.req.json().catch(() => undefined))?.title;
        const title = typeof given === "string" && oneLine(given);
        if (!title) return c.json({ error: 'Send the new title as { "title": "…" }.' }, 400);
        return resultOf(c, await renameConversation(engine, c.var.at, c.req.param("id"), title));
      })
      .post("/conversations/:id/delete", async (c) =>
        resultOf(c, await deleteConversation(engine, c.var.at, c.req.param("id"))),
      )
      .get("/tree", async (c) => {
        const pages = Number(c.req.query("pages") ?? 1);
        if (!Number.isInteger(pages) || pages < 1 || pages > MOST_TREE_PAGES) {
          return c.json(
            { error: `pages must be a whole number from 1 to ${MOST_TREE_PAGES}.` },
            400,
          );
        }
        return c.json(await conversationTree(engine.context, c.var.at, pages));
      })
      .post("/entries/:id/branch", async (c) =>
        (await branchFromEntry(engine, c.var.at, c.req.param("id")))
          ? c.body(null, 204)
          : c.json({ error: "None of the web chat's conversations has that message." }, 404),
      )
  );
}
