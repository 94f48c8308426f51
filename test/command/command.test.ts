import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { runCommand } from "../support/command.ts";
import { openWorld, startWorld } from "../support/setup.ts";

async function withConfig(text) {
  const world = await openWorld({ apps: [] });
  writeFileSync(world.configFile, text);
  return world;
}

describe("a wrong config", () => {
  const wrong =
    "channels:\n  telegram:\n    botToken: ${MISSING}\n    replyToMod: first\n  discord:\n    token: abc\n    replyToMode: frist\n";

  test.each(["start", "check", "chat"])(
    "stops %s with status 78, every problem and no stack trace",
    async (command) => {
      const { status, stderr } = await (await withConfig(wrong)).cli(command);
      expect(status).toBe(78);
      expect(stderr).toMatch(/forkline\.yaml:3: .*MISSING/);
      expect(stderr).toMatch(/forkline\.yaml:4: channels\.telegram\.replyToMod: .*replyToMode/);
      expect(stderr).toMatch(/forkline\.yaml:7: channels\.discord\.replyToMode: .*first/);
      expect(stderr).not.toMatch(/^\s+at /m);
    },
  );

  test("names a no-break space on its own line, though the parser stumbles later", async () => {
    const config = "# Data\ndataDir:\u00a0./data\n\n# The name\nassistant:\n  name: Ada\n";
    const { stderr } = await (await withConfig(config)).cli("check");
    expect(stderr).toMatch(/forkline\.yaml:2: .*no-break spaces/);
  });

  test("is listed as JSON too", async () => {
    const { status, stdout } = await (await withConfig(wrong)).cli("check", "--json");
    expect([status, JSON.parse(stdout).problems.map(({ line }) => line)]).toEqual([78, [3, 4, 7]]);
  });

  test("is named where --config points at no file", async () => {
    const { status, stderr } = await (await withConfig("")).cli(
      "check",
      "--config",
      "nowhere.yaml",
    );
    expect([status, stderr]).toEqual([78, expect.stringContaining("nowhere.yaml")]);
  });
});

describe("explain", () => {
  const config = `channels:
  discord:
    token: abc
    replyToMode: off
    chats:
      1234567890123456789: { replyToMode: all }
    accounts:
      work: { token: def, replyToModeByChatType: { channel: first } }
`;
  const explain = async (...args) => (await withConfig(config)).cli("explain", ...args);

  test.each([
    [["Discord"], "off", "channels.discord.replyToMode", [false, false, false, true]],
    [
      ["discord", "--chat", "1234567890123456789"],
      "all",
      "channels.discord.chats.1234567890123456789.replyToMode",
      [true, true, true, true],
    ],
    [
      ["discord", "--account", "work", "--chat-type", "channel"],
      "first",
      "channels.discord.accounts.work.replyToModeByChatType.channel",
      [true, true, false, false],
    ],
    [["slack", "--chat-type", "direct"], "off", "plugin default", [false, false, false, false]],
  ])("%j gives %s from %s", async (args, replyToMode, source, replies) => {
    const explained = JSON.parse((await explain(...args, "--json")).stdout);
    expect(explained).toMatchObject({
      replyToMode,
      source,
      sample: replies.map((isReply) => ({ isReply })),
    });
  });

  test.each([
    [["telgram"], "telegram"],
    [["discord", "--account", "home"], "default, work"],
    [["discord", "--chat-type", "dm"], "direct, group, channel"],
  ])("%j is refused with the choices", async (args, choices) => {
    expect(await explain(...args)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining(choices),
    });
  });
});

describe("chat", () => {
  const chat = (world, input) => runCommand(["chat"], { dir: world.dir, input });

  test("answers piped lines one by one, with no config and no key, and remembers them next time", async () => {
    const world = await withConfig("");
    const first = await chat(world, "one\ntwo\n");
    expect(first).toMatchObject({ status: 0, stderr: "" });
    expect(first.stdout).toMatch(
      /not a language model.*You said: one.*I see 3 messages.*You said: two/s,
    );
    expect((await chat(world, "three\n/status")).stdout).toMatch(/I see 5 messages.*Model: echo/s);
  });

  test("quotes a numbered message, shows replies, and passes on no control character", async () => {
    const world = await openWorld({ apps: [] });
    world.model.script("Red \u001b[31malert");
    const { stdout } = await chat(world, "one\n/threading all\n>2 why?\n");
    expect(world.model.requests.at(-1).lastText).toMatch(/^> Red .*alert\n\nwhy\?$/);
    expect(stdout).toContain("[6 ↩ 5] You said:");
    expect(stdout).not.toContain("\u001b");
  });

  test("works beside a running gateway", async () => {
    const world = await startWorld();
    expect(await chat(world, "beside\n")).toMatchObject({
      status: 0,
      stdout: expect.stringContaining("You said: beside"),
    });
    await world.direct("telegram").ask("still here");
  });
});

test("status names echo as the model of a stopped gateway that has no key", async () => {
  const world = await withConfig("");
  const { models } = JSON.parse((await world.cli("status", "--json")).stdout);
  expect(models).toEqual([{ name: "echo", state: "unknown" }]);
});

test("with Telegram alone, no other platform's library is loaded", async () => {
  const world = await openWorld();
  const probe = join(world.dir, "probe.cjs");
  writeFileSync(
    probe,
    'process.on("exit", () => console.log(JSON.stringify({ loaded: Object.keys(require.cache) })));',
  );
  await world.start({ nodeOptions: ["--require", probe] });
  await world.direct("telegram").ask("hello");
  expect(await world.stop("SIGINT")).toBe(0);

  const loaded = (await world.logged((entry) => entry.loaded)).loaded.join("\n");
  expect(loaded).toContain("/better-sqlite3/");
  expect(loaded).not.toMatch(/discord|@slack|irc-framework|matrix-sdk|indexeddb|prom-client/);
});
