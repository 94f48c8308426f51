import { describe, expect, onTestFailed, onTestFinished, test } from "vitest";
import { lacksNgircd, startNgircd } from "../../plugins/irc/test/ngircd.ts";
import { connectPerson } from "../../plugins/irc/test/person.ts";
import { gate, openWorld } from "../support/setup.ts";

const BOT = "forkline";

async function open(settings = {}, serverOptions = {}) {
  const server = await startNgircd(serverOptions);
  onTestFinished(server.close);
  const port = settings.tls ? server.tlsPort : server.port;
  const irc = { host: "127.0.0.1", port, tls: false, join: ["#room"], pacing: false, ...settings };
  const people = {
    sam: { owner: true, identities: ["irc:~sam@127.0.0.1"] },
    kim: { identities: ["irc:*!~kim@127.0.0.1"] },
  };
  const world = await openWorld({ apps: [], config: { people, channels: { irc } } });
  const connected = (from = 0) => world.logged(({ msg }) => msg === "Connected", from);
  const mentioned = (text) => world.logged((entry) => JSON.stringify(entry).includes(text));
  async function person(nick, ident = nick) {
    const client = await connectPerson(server.port, nick, ident);
    onTestFinished(client.close);
    onTestFailed(() => console.error(nick, client.heard));
    await client.command("JOIN #room");
    return client;
  }
  async function start(options = {}) {
    const from = world.logs.length;
    await world.start(options);
    await connected(from);
  }
  return { server, world, person, start, connected, mentioned };
}

describe.skipIf(lacksNgircd("the IRC end-to-end tests"))("on ngircd", () => {
  test("a long answer in a channel is whole, and only its first line names the asker", async () => {
    const { world, person, start } = await open();
    const kim = await person("kim");
    await start();
    const text = `${"語".repeat(250)}\n\nQUIT :bye\n\nThe end`;
    world.model.script({ text });
    await kim.say("#room", `${BOT}: tell me`);
    await kim.next("The end");
    const lines = kim.heard.map((each) => each.text);
    expect(lines.map((line) => line.startsWith("kim: "))).toEqual([
      true,
      false,
      false,
      false,
      false,
    ]);
    expect(lines.join("")).toBe(`kim: ${text.replaceAll("\n", "")}`);
  });

  test("hints name commands with !, because a client would run /back itself", async () => {
    const { person, start } = await open();
    const sam = await person("sam");
    await start();
    await sam.say(BOT, "hello");
    await sam.next("hello");
    await sam.say(BOT, "!branch Trip");
    expect((await sam.next("Branched")).text).toContain("!back returns");
  });

  test("a routine reaches a channel, and a person who has not written", async () => {
    const { world, person, start } = await open();
    const sam = await person("sam");
    const routine = (to) => ({ cron: "* * * * * *", prompt: `due for ${to}`, to, isolated: true });
    world.configure({ routines: { one: routine("sam"), all: routine("irc:#room") } });
    await start();
    expect(await sam.next("due for sam")).toMatchObject({ target: "sam" });
    expect(await sam.next("due for irc:#room")).toMatchObject({ target: "#room" });
  });

  test("a stranger with an allowed person's nick gets a pairing code, and no model", async () => {
    const { world, person, start } = await open();
    await start();
    const stranger = await person("sam", "other");
    await stranger.say(BOT, "let me in");
    await stranger.next("forkline pair approve");
    expect(world.model.requests).toEqual([]);
  });

  test("a direct answer follows its person to a new nick, and not the nick to a new person", async () => {
    const { world, person, start } = await open();
    const sam = await person("sam");
    await start();
    const { hold, release } = gate();
    world.model.script({ text: "For Sam only", hold });
    await sam.say(BOT, "a private question");
    await sam.command("NICK sam_away");
    const taker = await person("sam", "other");
    release();
    expect(await sam.next("For Sam only")).toMatchObject({ target: "sam_away" });
    await taker.command("VERSION");
    expect(taker.heard).toEqual([]);
  });

  test("an answer for someone who has left waits for them, across a restart", async () => {
    const { world, person, start, mentioned } = await open();
    const sam = await person("sam");
    await start();
    const { hold, release } = gate();
    world.model.script({ text: "For Sam only", hold });
    await sam.say(BOT, "a private question");
    await sam.quit();
    const taker = await person("sam", "other");
    release();
    await mentioned("is not online");
    await world.stop();
    await taker.quit();
    const back = await person("sam");
    await start();
    await back.next("For Sam only");
    expect(taker.heard).toEqual([]);
  });

  test("!stop drops the rest of a long answer, but only from the person who asked", async () => {
    const { world, person, start } = await open({ pacing: true });
    const [sam, kim] = [await person("sam"), await person("kim")];
    await start();
    world.model.script(Array.from({ length: 60 }, (_, index) => `Line ${index}.`).join("\n\n"));
    await sam.say("#room", `${BOT}: count`);
    await sam.next("Line 0.");
    await kim.say("#room", `${BOT}: !stop`);
    await sam.next("Line 7.");
    await sam.say("#room", `${BOT}: !stop`);
    await sam.next("Stopped.");
    const heard = sam.heard.map(({ text }) => text).join("\n");
    expect(heard).toMatch(/Line 7\..*Nothing is running here.*Stopped\.$/s);
    expect(heard).not.toContain("Line 59.");
  });

  test("a caret resumes a background fork, and a number chooses how to leave it", async () => {
    const { world, person, start } = await open();
    const sam = await person("sam");
    await start();
    const { hold, release } = gate();
    world.model.script({ text: "Found three flights", hold });
    await sam.say(BOT, "!bg look for flights");
    await sam.next("ackground");
    release();
    await sam.next("Found three flights");
    await sam.say(BOT, "^ which is cheapest?");
    await sam.next("which is cheapest?");
    const asked = world.model.requests.map((request) => JSON.stringify(request));
    expect(asked.find((request) => request.includes("cheapest"))).toContain("look for flights");
    await sam.next("(3) Discard");
    await sam.say(BOT, "^^ 3");
    await sam.next("iscarded");
  });

  test("it comes back after the server restarts, under a spare nick if need be", async () => {
    const { server, world, person, start, connected } = await open();
    await person(BOT, "other");
    const sam = await person("sam");
    await start();
    await sam.say("#room", "forkline1: first");
    expect(await sam.next("first")).toMatchObject({ from: "forkline1" });
    const from = world.logs.length;
    await server.restart();
    await connected(from);
    const again = await person("sam");
    await again.say("#room", `${BOT}: second`);
    expect(await again.next("second")).toMatchObject({ from: BOT, target: "#room" });
  });

  test("a channel that refuses it is logged, and one with a key is joined", async () => {
    const { person, start, mentioned } = await open({ join: ["#room", "#locked sesame"] });
    const sam = await person("sam");
    for (const line of ["MODE #room +i", "JOIN #locked", "MODE #locked +k sesame"])
      await sam.command(line);
    await start();
    await mentioned("Could not join #room");
    await sam.say("#locked", `${BOT}: inside`);
    expect(await sam.next("inside")).toMatchObject({ target: "#locked" });
  });

  test("TLS refuses an unknown certificate, and works once its authority is named", async () => {
    const { server, world, person, start, mentioned } = await open({ tls: true }, { tls: true });
    await world.start();
    await mentioned("NODE_EXTRA_CA_CERTS");
    await world.stop();
    expect(world.logs.map(({ msg }) => msg)).not.toContain("Connected");
    await start({ env: { NODE_EXTRA_CA_CERTS: server.certificate } });
    const sam = await person("sam");
    await sam.say(BOT, "over TLS");
    await sam.next("over TLS");
  });

  test("a wrong server password ends the start with the fix, and stays out of the log", async () => {
    const { world, start } = await open({ serverPassword: "wrong-one" }, { password: "right-one" });
    expect(await world.launch().exited).toBe(78);
    expect(JSON.stringify(world.logs)).toContain("Check serverPassword");
    expect(JSON.stringify(world.logs)).not.toContain("wrong-one");
    world.configure({ channels: { irc: { serverPassword: "right-one" } } });
    await start();
  });
});
