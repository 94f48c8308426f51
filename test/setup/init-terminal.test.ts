import { readFileSync, writeFileSync } from "node:fs";
import { loadConfig } from "@forkline/gateway";
import { describe, expect, test } from "vitest";
import { addresses, emptyWorld, filesIn, hasScript, inTerminal, KEY, tokens } from "./support.ts";

const { enter, down, ctrlC } = KEY;

/** Up to the question of who the owner is. */
async function pastTokens(world, app, ...flags) {
  const terminal = inTerminal(world, ["init", "--app", app, ...addresses(world), ...flags]);
  await terminal.on("Anthropic API key", world.model.apiKey + enter);
  for (const [key, value] of Object.entries(world.apps[app].settings)) {
    if (/token/i.test(key)) await terminal.on(` ${key}: `, value + enter);
  }
  return terminal;
}

describe.skipIf(!hasScript)("in a terminal (needs util-linux's script)", () => {
  test("a bad token is asked for again, a stranger is not the owner, and both are answered", async () => {
    const world = await emptyWorld();
    const [sam, stranger] = [world.direct("telegram", 1), world.direct("telegram", 3)];
    await stranger.say("I was \x1b[2J here first");
    const terminal = inTerminal(world, ["init", ...addresses(world)]);
    await terminal.on("Which chat apps?", ` ${enter}`);
    await terminal.on("Anthropic API key", world.model.apiKey + enter);
    await terminal.on("BotFather");
    await terminal.on("Telegram botToken", `999:wrong-secret${enter}`);
    await terminal.on("Telegram refused the bot token");
    await terminal.on("What now?", enter);
    await terminal.on("Telegram botToken", world.apps.telegram.settings.botToken + enter);
    await terminal.on("Who are you on Telegram?", enter);
    await terminal.on(`(telegram:${stranger.from}) wrote "I was [2J here first"`, enter);
    await terminal.on("Waiting…");
    await sam.say("it is me");
    await terminal.on(`(telegram:${sam.from}) wrote "it is me"`, "y");
    await terminal.on("Add the web chat", "n");
    expect(await terminal.exited).toBe(0);
    for (const secret of [...Object.values(tokens(world)), "wrong-secret"]) {
      expect(terminal.screen()).not.toContain(secret);
    }

    await world.start();
    await sam.next("it is me");
    await stranger.next("pairing code");
    expect(await sam.settle()).toHaveLength(1);
  });

  test.each(["discord", "slack"])("the owner's first message on %s is answered", async (app) => {
    const world = await emptyWorld({ apps: [app] });
    const terminal = await pastTokens(world, app, "--no-webchat");
    await terminal.on("Who are you", enter);
    await terminal.on("Waiting…");
    await world.direct(app).say("it is me");
    await terminal.on("Is that you?", "y");
    expect(await terminal.exited).toBe(0);
    await world.start();
    await world.direct(app).next("it is me");
  });

  test("the wait ends by itself, and the id can be typed instead", async () => {
    const world = await emptyWorld();
    const terminal = await pastTokens(world, "telegram", "--wait", "0.5", "--no-webchat");
    await terminal.on("Who are you", enter);
    await terminal.on("No message from you");
    await terminal.on("Who are you", down + enter);
    await terminal.on("Your user id", `4242${enter}`);
    expect(await terminal.exited).toBe(0);
    expect(readFileSync(world.configFile, "utf8")).toContain('["telegram:4242"]');
  });

  test("Ctrl-C while it waits writes nothing, and names the messages that it took", async () => {
    const world = await emptyWorld();
    await world.direct("telegram", 3).say(`is ${world.model.apiKey} yours?`);
    const terminal = await pastTokens(world, "telegram");
    await terminal.on("Who are you", enter);
    await terminal.on('"is [redacted] yours?". Is that you?', "n");
    await terminal.on("Waiting…", ctrlC);
    expect(await terminal.exited).toBe(130);
    expect(terminal.screen()).toMatch(/get no answer.*\s+.*: is \[redacted\] yours\?/);
    expect(filesIn(world)).toEqual([]);
  });

  test("Enter at the first question keeps the config that is there", async () => {
    const world = await emptyWorld();
    writeFileSync(world.configFile, "timezone: UTC\n");
    const terminal = inTerminal(world, ["init", ...addresses(world)]);
    await terminal.on("Replace the config", enter);
    expect(await terminal.exited).toBe(130);
    expect(readFileSync(world.configFile, "utf8")).toBe("timezone: UTC\n");
  });

  test("an app that needs more than tokens is asked for each of its settings", async () => {
    const world = await emptyWorld();
    const flags = ["--app", "irc", "--echo", "--skip-checks", "--no-owner", "--no-webchat"];
    const terminal = inTerminal(world, ["init", ...flags, "--set", "irc.port=1"]);
    await terminal.on("IRC host", `127.0.0.1${enter}`);
    await terminal.on("IRC tls (default: true)", `no${enter}`);
    await terminal.on("IRC nick", enter);
    await terminal.on("IRC join", `"#a key", #b${enter}`);
    await terminal.on("IRC saslAccount", enter);
    await terminal.on("IRC saslPassword", `it's #1${enter}`);
    await terminal.on("IRC serverPassword", enter);
    expect(await terminal.exited).toBe(0);
    const { accounts } = await loadConfig({ file: world.configFile, env: {}, home: world.dir });
    expect(accounts[0].settings).toEqual({
      host: "127.0.0.1",
      port: 1,
      tls: false,
      nick: "forkline",
      join: ["#a key", "#b"],
      saslPassword: "it's #1",
    });
  });

  test("no app and no key give the web chat with echo", async () => {
    const world = await emptyWorld();
    const terminal = inTerminal(world, ["init"]);
    await terminal.on("Which chat apps?", enter);
    await terminal.on("Anthropic API key", enter);
    await terminal.on("Add the web chat", enter);
    expect(await terminal.exited).toBe(0);
    const { stdout } = await world.cli("check", "--json");
    expect(JSON.parse(stdout)).toMatchObject({ model: "echo", accounts: ["webchat/default"] });
  });
});
