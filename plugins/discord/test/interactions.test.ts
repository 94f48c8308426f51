import { PermissionFlagsBits as Bits } from "discord.js";
import { expect, test } from "vitest";
import { connect, part } from "./harness.ts";

const answerTo = (discord, id) => discord.until(() => discord.world.interactions.get(id).answer);

test.each([
  ["channel", 0n, "View Channel and Send Messages in this"],
  ["channel", Bits.ViewChannel | Bits.SendMessagesInThreads, "me Send Messages in this"],
  ["thread", Bits.ViewChannel | Bits.SendMessages, "me Send Messages in Threads"],
])("a command in a %s with permissions %s is refused in private", async (where, bits, named) => {
  const { discord, heard, hear, ann, dm } = await connect();
  const place = where === "thread" ? await discord.thread(discord.group()) : discord.group();
  const id = await discord.command(place, ann, "bg", "work", { app_permissions: String(bits) });
  expect((await answerTo(discord, id)).data).toMatchObject({
    flags: 64,
    content: expect.stringContaining(named),
  });
  await hear({ place: dm, text: "later" });
  expect(heard.order).toEqual(["connected", "later"]);
});

test("a command in a locked thread is refused, unless the bot is an administrator", async () => {
  const { discord, heard, ann } = await connect();
  const place = await discord.thread(discord.group());
  const channel = {
    id: place.threadId,
    parent_id: place.chatId,
    type: 11,
    thread_metadata: { locked: true },
  };
  const refused = await discord.command(place, ann, "new", "", { channel });
  expect((await answerTo(discord, refused)).data.content).toContain("locked");
  const app_permissions = String(Bits.Administrator);
  await heard.message(await discord.command(place, ann, "new", "", { channel, app_permissions }));
  expect(heard.messages).toHaveLength(1);
});

test("autoThread asks for no thread that the bot could not write in", async () => {
  const { discord, heard, ann } = await connect({ settings: { autoThread: true } });
  const app_permissions = String(Bits.ViewChannel | Bits.SendMessages);
  for (const fields of [{}, { app_permissions }]) {
    await heard.message(await discord.command(discord.group(), ann, "new", "", fields));
  }
  expect(heard.messages.map(({ wantsThread }) => wantsThread)).toEqual([true, undefined]);
});

/** Connects with a store that waits until the test calls `finish` with its outcome. */
async function connectWithSlowStore() {
  let finish = () => {};
  const outcome = new Promise((resolve) => {
    finish = resolve;
  });
  const store = async () => (await outcome) || Promise.reject(new Error("disk full"));
  return { ...(await connect({ store })), finish };
}

test.each([
  [true, "/status"],
  [false, "try again"],
])("a command that waits for the store is deferred; stored: %s", async (stored, shown) => {
  const { discord, ann, dm, finish } = await connectWithSlowStore();
  const id = await discord.command(dm, ann, "status");
  const answer = await answerTo(discord, id);
  finish(stored);
  expect(answer).toEqual({ type: 5, data: { flags: 64 } });
  const followUp = await discord.until(() => discord.world.interactions.get(id).followUps[0]);
  expect(followUp.content).toContain(shown);
});

test("a deferred press that is not stored is reported to the person", async () => {
  const { discord, channel, ann, dm, finish } = await connectWithSlowStore();
  await channel.send(part(dm, "Run it?", { buttons: [{ label: "Allow", value: "a" }] }));
  await discord.say({ place: dm, from: ann, text: "ahead of the press" });
  await discord.press(discord.messages()[0], "Allow", ann);
  const [press] = discord.world.interactions.values();
  await discord.until(() => press.answer);
  finish(false);
  expect(await discord.until(() => press.followUps[0])).toMatchObject({
    flags: 64,
    content: expect.stringContaining("try again"),
  });
});

test("a choice from a message's menu is its command, as a reply to that message", async () => {
  const { discord, channel, heard, hear, ann } = await connect();
  const label = "Branch from here";
  await channel.registerCommands([
    { name: "branch", description: "Branch", messageMenuLabel: label },
  ]);
  const place = await discord.thread(discord.group());
  const { id: messageId } = await hear({ place, text: "Go by train" });
  const id = await discord.chooseFromMenu(place, messageId, label, ann);
  expect(await heard.message(id)).toMatchObject({
    place,
    sender: { id: ann },
    text: "/branch",
    nativeCommand: true,
    invisible: true,
    replyTo: { messageId, text: "Go by train", fromSelf: false },
  });
  await discord.until(() => discord.world.interactions.get(id).answer);
  expect(discord.world.commands.map(({ name }) => name)).toEqual(["branch", label]);
});
