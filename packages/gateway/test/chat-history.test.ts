import { inboxItem, insert, messageKey, placeKey } from "@forkline/core";
import { CHAT, OWNER } from "@forkline/plugin-webchat/protocol";
import { expect, test } from "vitest";
import { openStore } from "../../store/test/folder.ts";
import { chatHistory } from "../src/console/chat.ts";

const AT = { channel: "webchat", accountId: "default", place: CHAT };

const link = (id: string, fields = {}) =>
  insert("links", {
    id: messageKey(AT, id),
    messageId: id,
    placeKey: placeKey(AT),
    text: id,
    at: 1,
    fromSelf: false,
    ...fields,
  });
const waiting = (event) => insert("inbox", inboxItem(AT, event, 2));
const message = (id: string, text: string) => ({ id, text, place: CHAT, sender: OWNER });

async function historyOf(changes) {
  const store = openStore();
  await store.commit(changes);
  return chatHistory({ context: { store }, delivered: async () => {} }, AT);
}

test("the history shows edits and deletions that are stored and not yet handled", async () => {
  const { messages } = await historyOf([
    link("a"),
    link("b"),
    waiting({ kind: "message", message: message("c", "c") }),
    waiting({ kind: "deletion", deletion: { place: CHAT, messageId: "a" } }),
    waiting({ kind: "edit", edit: { message: message("b", "new b"), editedAt: Date.now() } }),
    waiting({ kind: "edit", edit: { message: message("c", "new c"), editedAt: Date.now() } }),
  ]);
  expect(messages.map(({ content }) => content.text)).toEqual(["new b", "new c"]);
});

test("deleted messages are not quoted, and a page of them hides nothing earlier", async () => {
  const deleted = Array.from({ length: 130 }, (_, n) => link(`gone${n}`, { deleted: true }));
  const reply = link("last", { copy: { content: { text: "last" }, replyToId: "gone0" } });
  expect(await historyOf([link("first"), ...deleted, reply])).toMatchObject({
    messages: [{ messageId: "first" }, { messageId: "last" }],
    quoted: [],
    more: false,
  });
});
