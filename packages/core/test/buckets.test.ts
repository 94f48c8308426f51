import { expect, test } from "vitest";
import { bucketsForPart } from "../src/delivery/buckets.ts";
import { Pacer } from "../src/delivery/pacer.ts";

const paces = { edits: { burst: 9, everyMs: 1500 } };
const edit = (chatId, preview) => ({
  route: { channel: "chat", accountId: "default", place: { chatId, chatType: "group" } },
  messageId: "1",
  revision: "new",
  preview,
});

test("previews in many chats share one allowance, and leave room for the final edits", () => {
  let now = 0;
  const pacer = new Pacer(() => now);
  const tryWrite = (part) => {
    const buckets = bucketsForPart(paces, true, part);
    const isAllowed = pacer.delay(buckets) === 0;
    if (isAllowed) pacer.take(buckets);
    return isAllowed;
  };
  let previews = 0;
  for (; now < 23_000; now += 100) {
    previews += ["a", "b", "c"].filter((chatId) => tryWrite(edit(chatId, true))).length;
  }
  expect(previews).toBe(5 + 15);
  expect(["a", "b", "c"].map((chatId) => tryWrite(edit(chatId, undefined)))).toEqual([
    true,
    true,
    true,
  ]);
  expect(tryWrite({ ...edit("a"), messageId: undefined })).toBe(true);
});
