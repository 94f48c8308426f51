import { SetupError } from "@forkline/sdk";
import { expect, test } from "vitest";
import { connect, listenTo, part, setUp } from "./harness.ts";

/** The library always tries once more after a close. No socket can open once that try is blocked. */
const reconnectBlocked = ({ discord, debugLines }) =>
  discord.until(() => debugLines.some((line) => line.includes("from reconnecting")));

test("opening a channel touches no network", async () => {
  const { discord } = await setUp();
  expect([discord.calls, discord.gateway.counts.opened]).toEqual([[], 0]);
});

test("messages are passed on in order, though the first needs a look-up", async () => {
  const { discord, heard, ann, dm } = await connect();
  const old = await discord.say({ place: dm, from: ann, text: "old" });
  const reply = { place: dm, from: ann, text: "slow", replyTo: old };
  await discord.say(reply, {}, { referenced_message: undefined });
  await heard.message(await discord.say({ place: dm, from: ann, text: "quick" }));
  expect(heard.order).toEqual(["connected", "old", "slow", "quick"]);
});

test("a repeated event keeps its id", async () => {
  const { discord, heard, hear, dm } = await connect();
  discord.duplicateNext();
  const { id } = await hear({ place: dm, text: "hi" });
  await heard.until(() => heard.messages.length === 2);
  expect(heard.messages[1].id).toBe(id);
});

test("a resumed connection is announced before the events that it replays", async () => {
  const { discord, heard, hear, dm } = await connect();
  discord.dropConnections();
  await hear({ place: dm, text: "meanwhile" });
  expect(heard.order).toEqual(["connected", "connected", "meanwhile"]);
  expect(discord.gateway.counts).toMatchObject({ identified: 1, resumed: 1 });
});

test("a session that cannot be resumed ends listening, and the next call connects", async () => {
  const { discord, channel, heard } = await connect();
  discord.gateway.forgetSessions();
  discord.dropConnections();
  expect(await heard.ended).toMatchObject({ name: "Error" });
  const again = listenTo(channel);
  await again.until(() => again.order.includes("connected"));
  expect(discord.connections).toBe(1);
});

test("heartbeats count as signs of life", async () => {
  const { heard } = await connect({ heartbeatMs: 200 });
  await heard.until(() => heard.signsOfLife >= 4);
  expect(heard.order).toEqual(["connected"]);
});

test.each([
  ["on-ready", 3],
  ["on-open", 2],
])("a socket that keeps dying %s ends listening, and nothing reconnects", async (when, opened) => {
  const { discord, heard, debugLines } = await connect();
  discord.gateway.killing = when;
  discord.dropConnections();
  const error = await heard.ended;
  expect([error.name, error.message]).toEqual(["Error", expect.stringContaining("does not hold")]);
  await reconnectBlocked({ discord, debugLines });
  expect(discord.gateway.counts.opened).toBe(opened);
});

test("stopping closes the connection", async () => {
  const { discord, heard } = await connect();
  expect(await heard.close()).toBeUndefined();
  await discord.until(() => discord.gateway.sockets === 0);
});

test.each([
  ["at once", async () => {}],
  [
    "in mid-handshake",
    (discord) => new Promise((resolve) => discord.server.prependOnceListener("upgrade", resolve)),
  ],
  [
    "before READY",
    (discord) => {
      discord.gateway.stalling = true;
      return discord.until(() => discord.gateway.counts.identified);
    },
  ],
  [
    "between two connections",
    async (discord) => {
      await discord.until(() => discord.connections);
      discord.dropConnections(4000);
      await discord.until(() => discord.gateway.sockets === 0);
    },
  ],
])("stopping %s leaves no socket behind", async (_, moment) => {
  const { discord, channel, debugLines } = await setUp();
  const heard = listenTo(channel);
  await moment(discord);
  expect(await heard.close()).toBeUndefined();
  await reconnectBlocked({ discord, debugLines });
  await discord.until(() => discord.gateway.sockets === 0);
  expect(discord.gateway.counts.opened).toBeLessThanOrEqual(1);
});

test("a message that cannot be stored ends listening, and catch-up finds it and the next", async () => {
  const full = new Error("disk full");
  const store = async ({ text }) => text === "two" && Promise.reject(full);
  const { discord, channel, heard, hear, ann, dm } = await connect({ store });
  const one = await hear({ place: dm, text: "one" });
  for (const text of ["two", "three"]) await discord.say({ place: dm, from: ann, text });
  expect(await heard.ended).toBe(full);
  expect(heard.order).toEqual(["connected", "one"]);
  expect((await channel.catchUp(dm, one.id)).map(({ text }) => text)).toEqual(["two", "three"]);
});

test.each([
  [{ contentIntent: false }, /Turn on Message Content Intent/],
  [{ settings: { token: "wrong-secret" } }, /refused the bot token.*Reset Token/],
])("%j stops the account and names the fix", async (options, fix) => {
  const { channel } = await setUp(options);
  const error = await listenTo(channel).ended;
  expect(SetupError.is(error)).toBe(true);
  expect(error.message).toMatch(fix);
  expect(error.message).not.toContain("wrong-secret");
});

test.each([4004, 4010, 4011, 4012, 4013, 4014])("close code %i stops the account", async (code) => {
  const { discord, heard } = await connect();
  discord.dropConnections(code);
  expect(SetupError.is(await heard.ended)).toBe(true);
});

test("Discord being down is left to the host's back-off", async () => {
  const { discord, channel } = await setUp();
  await discord.close();
  const error = await listenTo(channel).ended;
  expect([error instanceof Error, SetupError.is(error)]).toEqual([true, false]);
});

test("a token with a line break in it is refused without being shown", async () => {
  const error = await setUp({ settings: { token: "top\nsecret" } }).catch((thrown) => thrown);
  expect(SetupError.is(error)).toBe(true);
  expect(error.message).not.toContain("secret");
});

test("a slash command in a thread is acknowledged, and passed on as invisible", async () => {
  const { discord, channel, heard, ann } = await connect();
  await channel.registerCommands([
    { name: "branch", description: "x".repeat(150), argument: "[name]" },
    { name: "bg", description: "Runs a task", argument: "<task>" },
    { name: "help", description: "Lists the commands" },
  ]);
  expect(discord.world.commands.map(({ options }) => options[0]?.required)).toEqual([
    false,
    true,
    undefined,
  ]);
  const place = await discord.thread(discord.group());
  const id = await discord.command(place, ann, "branch", "Trip");
  expect(await heard.message(id)).toMatchObject({
    place,
    sender: { id: ann },
    text: "/branch Trip",
    nativeCommand: true,
    invisible: true,
  });
  const answer = await discord.until(() => discord.world.interactions.get(id).answer);
  expect(answer).toMatchObject({ type: 4, data: { flags: 64 } });
});

test("a slash command is acknowledged in time while the store is slow", async () => {
  let release = () => {};
  const stuck = new Promise((resolve) => {
    release = resolve;
  });
  const { discord, heard, ann, dm } = await connect({ store: () => stuck });
  const id = await discord.command(dm, ann, "status");
  await discord.until(() => discord.world.interactions.get(id).answer);
  release();
  expect((await heard.message(id)).text).toBe("/status");
});

test("a slash command that cannot be stored is not acknowledged", async () => {
  const { discord, heard, ann, dm } = await connect({ store: () => Promise.reject(new Error()) });
  const id = await discord.command(dm, ann, "status");
  await heard.ended;
  expect(discord.world.interactions.get(id).answer).toBeUndefined();
});

test("a press names its message, its value and who pressed", async () => {
  const { discord, channel, heard } = await connect();
  const place = discord.group();
  const buttons = [{ label: "Allow", value: "q1:allow" }];
  const messageId = await channel.send(part(place, "Run it?", { buttons }));
  await discord.press(discord.messages()[0], "Allow", discord.user(2));
  const press = await heard.until(() => heard.presses[0]);
  expect(press).toMatchObject({
    place,
    messageId,
    value: "q1:allow",
    sender: { id: discord.user(2) },
  });
  expect(await discord.until(() => discord.world.interactions.get(press.id).answer)).toEqual({
    type: 6,
  });
});
