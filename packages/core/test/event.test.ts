import { expect, test } from "vitest";
import { inboxItem } from "../src/pipeline/intake/event.ts";

const account = { channel: "chat", accountId: "default" };
const place = { chatId: "1", chatType: "direct" };
const good = { id: "1", text: "hi", place, sender: { id: "ann", name: "Ann" } };

test.each([
  [{ id: 1 }, "id must be a string"],
  [{ place: { ...place, threadId: null } }, "place.threadId must be a string"],
  [{ place: { ...place, chatType: "dm" } }, "place.chatType must be one of"],
  [{ sentAt: new Date() }, "sentAt must be a number of milliseconds"],
  [{ sentAt: "2027-01-01T00:00:00Z" }, "sentAt must be a number of milliseconds"],
  [{ sentAt: 1_800_000_000 }, "sentAt must be a number of milliseconds"],
  [{ sentAt: Number.NaN }, "sentAt must be a number of milliseconds"],
])("a plugin's message with %j is refused, with the field's name", (fields, words) => {
  expect(() => inboxItem(account, { kind: "message", message: { ...good, ...fields } }, 0)).toThrow(
    words,
  );
});
