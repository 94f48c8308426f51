import { expect, test } from "vitest";
import { toEvent } from "../src/inbound.ts";
import { BOT } from "./emulator.ts";
import { start } from "./harness.ts";

const ann = { id: 1001, is_bot: false, first_name: "Ann" };
const chat = { id: 1001, type: "private" };
const base = { message_id: 7, date: 100, edit_date: 160, chat, from: ann };

test("an edit of a caption has the message's id, time and file", () => {
  const edited_message = { ...base, caption: "new", document: { file_id: "f" } };
  expect(toEvent({ update_id: 1, edited_message }, BOT)).toMatchObject({
    edit: {
      editedAt: 160_000,
      message: { id: "7", sentAt: 100_000, text: "new", attachments: [{ handle: "f" }] },
    },
  });
});

test.each([
  ["a link preview", { text: "https://example.org", edit_date: undefined }],
  ["a live location", { location: { latitude: 1, longitude: 2, live_period: 900 } }],
  ["a ticked checklist", { checklist: { title: "Shop", tasks: [] } }],
  ["the bot's own edit", { text: "streamed", from: BOT }],
])("%s is no edit", (_, fields) => {
  expect(toEvent({ update_id: 1, edited_message: { ...base, ...fields } }, BOT)).toBeUndefined();
});

test("only the reactions that an update adds are reported", () => {
  const [like, fire] = ["👍", "🔥"].map((emoji) => ({ type: "emoji", emoji }));
  const added = (old_reaction, new_reaction) =>
    toEvent(
      { update_id: 1, message_reaction: { ...base, user: ann, old_reaction, new_reaction } },
      BOT,
    ).reactions.map(({ emoji }) => emoji);
  expect(added([like], [like, fire, { type: "custom_emoji" }])).toEqual(["🔥", ":custom_emoji:"]);
  expect(added([like], [])).toEqual([]);
});

test("an edit that the host could not store comes again", async () => {
  const { telegram, listen, dm, from } = await start();
  const failing = listen({ edited: () => Promise.reject(new Error("disk full")) });
  const { id } = await failing.heard(await telegram.say({ place: dm, from, text: "old" }));
  telegram.edit(dm, id, "new");
  expect(await failing.ended).toMatchObject({ message: "disk full" });
  const bot = listen();
  expect((await bot.until(() => bot.seen.edits[0])).message).toMatchObject({ id, text: "new" });
});

test("a reaction is sent in Telegram's spelling, and one that it lacks is a bad format", async () => {
  const { telegram, channel, dm, from } = await start();
  const id = await telegram.say({ place: dm, from, text: "hi" });
  for (const [given, shown] of [
    ["❤️", "❤"],
    ["👍🏽", "👍"],
    ["🤷‍♀️", "🤷‍♀"],
  ]) {
    await channel.react(dm, id, given);
    expect(telegram.reactions()).toEqual([{ place: dm, messageId: id, emoji: shown }]);
  }
  await expect(channel.react(dm, id, "✅")).rejects.toMatchObject({
    kind: "bad-format",
    message: expect.stringContaining("✅"),
  });
  await expect(channel.react(dm, "999", "👍")).rejects.toMatchObject({ kind: "target-gone" });
});
