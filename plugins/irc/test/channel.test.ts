import { type InboundMessage, parseMarkdown } from "@forkline/sdk";
import { silentLog, Watch } from "@forkline/testkit";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import irc from "../src/index.ts";
import { SASL, startScripted } from "./scripted.ts";

const DEFAULTS = { host: "127.0.0.1", tls: false, nick: "forkline", join: [] };
const LOGIN = { saslAccount: SASL.account, saslPassword: SASL.password };
const ROOM = { chatId: "#room", chatType: "channel" };

const open = (settings) =>
  irc.open({ accountId: "default", log: silentLog, settings: { ...DEFAULTS, ...settings } });
const part = (place, text, rest = {}) => ({ key: "key", place, content: { text }, ...rest });

async function start(settings = {}, options = {}) {
  const server = await startScripted(options);
  const channel = await open({ ...server.settings, ...settings });
  const stop = new AbortController();
  const watch = new Watch();
  const messages: InboundMessage[] = [];
  /** "connected", or the error that `listen` ended with. */
  const outcome = await new Promise((resolve) => {
    const message = async (each) => {
      messages.push(each);
      watch.changed();
    };
    channel
      .listen({ signal: stop.signal, connected: () => resolve("connected"), message })
      .catch(resolve);
  });
  onTestFinished(() => {
    stop.abort();
    return server.close();
  });
  /** Writes lines, and gives the first message that the plugin reports. */
  function hear(...lines: string[]) {
    const count = messages.length;
    server.write(...lines);
    return watch.until(() => messages[count]);
  }
  return { server, channel, outcome, hear };
}

test("logs in by SASL, with a password that takes several lines", async () => {
  const { server, outcome } = await start(LOGIN);
  expect(outcome).toBe("connected");
  expect(server.received.filter((line) => line.startsWith("AUTHENTICATE"))).toHaveLength(3);
});

test.each([
  ["a wrong password", { saslPassword: "wrong" }, undefined, "SetupError", /Check saslAccount/],
  ["another mechanism", LOGIN, "sasl=EXTERNAL", "SetupError", /does not take SASL PLAIN/],
  ["no SASL", LOGIN, "account-tag", "Error", /offers no SASL/],
  ["no capabilities", LOGIN, "", "Error", /offers no SASL/],
])("with %s it joins nothing, and says why", async (_, login, caps, name, message) => {
  const { server, outcome } = await start({ ...login, join: ["#room"] }, { caps });
  expect(outcome).toMatchObject({ name, message: expect.stringMatching(message) });
  expect(server.received).not.toContain("JOIN #room");
});

test("the server's password is never offered to SASL", async () => {
  const { server, outcome } = await start({ serverPassword: "open sesame" });
  expect(outcome).toBe("connected");
  expect(server.received).toContain("PASS :open sesame");
  expect(server.received.join()).not.toContain("AUTHENTICATE");
});

test("a sender is their account or their address, and never their nick", async () => {
  const { hear } = await start();
  const known = await hear("@account=Sam :boss!~s@Host.Example PRIVMSG forkline :hi");
  expect(known.sender).toMatchObject({
    id: "account:sam",
    aliases: ["~s@host.example", "*!~s@host.example", "*!*@host.example"],
    name: "boss",
  });
  const plain = await hear(":sam!~x@elsewhere PRIVMSG forkline :hi");
  expect(plain.sender).toMatchObject({
    id: "~x@elsewhere",
    aliases: ["*!~x@elsewhere", "*!*@elsewhere"],
  });
});

test("a direct answer waits while its nick belongs to another account, on the same host too", async () => {
  const { server, channel, hear } = await start();
  const { place } = await hear("@account=sam :sam!~s@shared PRIVMSG forkline :hi");
  for (const account of ["kim", undefined]) {
    server.users.set("sam", ["~s@shared", account]);
    await expect(channel.send(part(place, "private"))).rejects.toMatchObject({ kind: "not-sent" });
  }
  expect(server.said()).toEqual([]);
  server.users.set("sam", ["~s@new-host", "Sam"]);
  await channel.send(part(place, "private"));
  expect(server.said()).toEqual(["PRIVMSG sam :private"]);
});

test.each(["account:sam", "~sam@host", "*!~sam@host"])(
  "a job reaches %s before they write",
  async (chatId) => {
    const { server, channel } = await start();
    server.users.set("sam", ["~sam@host", "sam"]);
    await channel.send(part({ chatId, chatType: "direct" }, "due"));
    expect(server.said()).toEqual(["PRIVMSG sam :due"]);
  },
);

test.each(["sam", "#a,#b", "#a b", "$*", "a,b!~s@host", "#a\r\nQUIT"])(
  "nothing is sent to %j",
  async (chatId) => {
    const { server, channel } = await start();
    const before = server.received.length;
    await expect(channel.send(part({ ...ROOM, chatId }, "text"))).rejects.toMatchObject({
      name: "DeliveryError",
    });
    expect(server.received.slice(before)).toEqual([]);
  },
);

test.each([
  ["forkline: hello", "hello", true],
  ["FORKLINE, hello", "hello", true],
  ["@forkline hello", "hello", true],
  ["forkline !status", "!status", true],
  ["\x02forkline\x02: \x0304,01red\x03", "red", true],
  ["forkline: buy \x1emilk \x1eeggs", "buy ~~milk~~ eggs", true],
  ["\x02forkline: a \x1db\x0f \x1fc\x1f \x11d", "**a** **_b_** <u>c</u> `d`", true],
  ["forkline: \x02!bg\x02 \x1enot\x1e this", "!bg ~~not~~ this", true],
  ["forkline is slow", "forkline is slow", true],
  ["what now, forkline?", "what now, forkline?", true],
  ["forkline_: hello", "forkline_: hello", false],
  ["see example.org/forkline", "see example.org/forkline", false],
  ["\x01ACTION waves\x01", "* sam waves", false],
])("in a channel %j is read as %j", async (written, text, mentioned) => {
  const { hear } = await start();
  expect(await hear(`:sam!s@h PRIVMSG #Room :${written}`)).toMatchObject({
    text,
    mentioned,
    place: ROOM,
  });
});

test("notices, CTCP, servers and history are no messages, and a bot is marked", async () => {
  const { server, hear } = await start();
  const first = await hear(
    ":sam!s@h NOTICE forkline :notice",
    ":sam!s@h PRIVMSG forkline :\x01VERSION\x01",
    ":irc.test PRIVMSG forkline :server",
    ":irc.test BATCH +1 chathistory #room",
    "@batch=1 :sam!s@h PRIVMSG #room :forkline: old",
    ":irc.test BATCH -1",
    "@bot :other!o@h PRIVMSG #room :beep",
  );
  expect(first).toMatchObject({ text: "beep", sender: { isBot: true } });
  expect(server.received.join()).not.toContain("NOTICE");
});

test("carets count back through the assistant's lines", async () => {
  const { channel, hear } = await start();
  for (const key of ["one", "two"]) await channel.send(part(ROOM, key, { key }));
  const say = (text) => hear(`:sam!s@h PRIVMSG #room :${text}`);
  expect(await say("forkline: ^^ why?")).toMatchObject({
    text: "why?",
    replyTo: { messageId: "one" },
  });
  expect(await say("forkline: ^^^ why?")).toMatchObject({ text: "^^^ why?", replyTo: undefined });
  expect(await say("^ this")).toMatchObject({ text: "^ this", replyTo: undefined });
});

test("a reply names its asker after a restart too", async () => {
  const { id } = await (await start()).hear(":sam[away]!s@h PRIVMSG #room :forkline: hi");
  const { server, channel } = await start();
  await channel.send(part(ROOM, "hello", { replyToId: id }));
  expect(server.said()).toEqual(["PRIVMSG #room :sam[away]: hello"]);
});

test("no text becomes a command, CTCP or an order to another bot", async () => {
  const { server, channel } = await start();
  const pieces = [
    "\r",
    "\n",
    "\r\n",
    "\0",
    "\x01",
    "&#13;",
    "&#1;",
    "QUIT",
    ":",
    " ",
    "**",
    "`",
    "!kick",
    "é",
  ];
  const texts = fc.array(fc.constantFrom(...pieces)).map((all) => all.join(""));
  const before = server.received.length;
  for (const text of fc.sample(texts, { seed: 6, numRuns: 150 })) {
    await channel.send(part(ROOM, text));
    await channel.send({ ...part(ROOM, ""), content: irc.render(parseMarkdown(text)) });
  }
  const lines = server.received.slice(before).filter((line) => !/^PING :forkline-\d+$/.test(line));
  expect(lines.length).toBeGreaterThan(100);
  for (const line of lines)
    expect(line.replaceAll("\x02", "")).toMatch(/^PRIVMSG #room :(?! *!kick)\P{Cc}+$/u);
});

test.each([
  ["404 forkline #room :Cannot send", "forbidden"],
  ["439 forkline #room :Target change too fast", "rate-limited"],
  [undefined, "unknown"],
])("the answer %j to a line fails as %s", async (numeric, kind) => {
  const { server, channel } = await start();
  server.overrides.set("PRIVMSG", (socket) =>
    numeric ? socket.write(`:irc.test ${numeric}\r\n`) : socket.destroy(),
  );
  await expect(channel.send(part(ROOM, "text"))).rejects.toMatchObject({ kind });
});

test.each([
  [{ host: "irc.test:6697" }, /host must be a bare name/],
  [{ port: 70_000 }, /port must be/],
  [{ nick: "a\r\nQUIT" }, /nick must be/],
  [{ join: ["#fine", "room"] }, /Item 2 of join/],
  [{ join: ["#a key\r\nQUIT"] }, /Item 1 of join/],
  [{ saslAccount: "me" }, /needs saslPassword/],
  [{ serverPassword: "a\nb" }, /one line/],
])("the settings %j stop the account with the fix", async (settings, message) => {
  await expect(open(settings)).rejects.toMatchObject({
    name: "SetupError",
    message: expect.stringMatching(message),
  });
});
