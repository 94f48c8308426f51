/** What the web chat's page reads from the store: its history, and its person's tree. */
import {
  type Address,
  branchFromEntry,
  chatHistory,
  conversationTree,
  type Engine,
  identify,
  type KeptMessage,
  type PersonAt,
} from "@forkline/core";
import { CHAT, type ChatMessage, OWNER } from "@forkline/plugin-webchat/protocol";
import { Hono } from "hono";
import type { HistoryView } from "./views.ts";

const MOST_TREE_PAGES = 50;

type Seated = { Variables: { at: PersonAt } };

export function webchatAddress({ core }: Engine): Address | undefined {
  const account = [...core.accounts.values()].find(({ plugin }) => plugin.id === "webchat");
  return account && { channel: account.channel, accountId: account.accountId, place: CHAT };
}

const chatMessage = ({ messageId, content, ...rest }: KeptMessage): ChatMessage => ({
  id: messageId,
  text: content.text,
  ...rest,
});

export function chatApi(engine: Engine): Hono<Seated> {
  const { core } = engine;
  return new Hono<Seated>()
    .use(async (c, next) => {
      const address = webchatAddress(engine);
      const person = address && (await identify(core, address, OWNER));
      if (!address || !person) {
        const error =
          "The web chat is off. It needs channels.webchat, with a dmPolicy other than disabled.";
        return c.json({ error }, 404);
      }
      c.set("at", { ...address, person });
      return next();
    })
    .get("/messages", async (c) => {
      const { messages, quoted, more } = await chatHistory(
        core,
        c.var.at,
        c.req.query("before") || undefined,
      );
      return c.json<HistoryView>({
        messages: messages.map(chatMessage),
        quoted: quoted.map(chatMessage),
        more,
      });
    })
    .get("/tree", async (c) => {
      const pages = Number(c.req.query("pages") ?? 1);
      if (!Number.isInteger(pages) || pages < 1 || pages > MOST_TREE_PAGES) {
        return c.json({ error: `pages must be a whole number from 1 to ${MOST_TREE_PAGES}.` }, 400);
      }
      return c.json(await conversationTree(core, c.var.at, pages));
    })
    .post("/entries/:id/branch", async (c) =>
      (await branchFromEntry(core, c.var.at, c.req.param("id")))
        ? c.body(null, 204)
        : c.json({ error: "None of the web chat's conversations has that message." }, 404),
    );
}
