import { expect, test } from "vitest";
import { startInProcess } from "../support/in-process.ts";
import { openWorld } from "../support/setup.ts";
import { APPS, type World } from "../support/world.ts";
import { startWithLimits } from "./support.ts";

const healthOf = ({ engine }, app) => engine.context.accounts.get(`${app}/default`).health;

/** Resolves with the log's nth entry that says that an account will try again. */
function failure(world: World, nth: number) {
  const failures = () => world.logs.filter(({ msg }) => msg === "Not connected");
  return world.logged((entry) => entry === failures()[nth - 1]);
}

test("through ten 409s it keeps trying with back-off, is degraded, and then answers", async () => {
  const world = await openWorld();
  const gateway = await startInProcess(world);
  expect(healthOf(gateway, "telegram").state).toBe("up");
  const chat = world.direct("telegram");
  const from = world.logs.length;
  world.apps.telegram.conflictNext(10);
  const waits = [];
  for (let nth = 1; nth <= 10; nth++) {
    const { retryInMs } = await failure(world, nth);
    expect(healthOf(gateway, "telegram")).toMatchObject({
      state: "degraded",
      detail: expect.stringContaining("Another program is polling"),
    });
    waits.push(retryInMs);
    gateway.clock.advance(Number(retryInMs) + 1);
  }
  expect(waits).toEqual(waits.toSorted((a, b) => a - b));
  expect(waits[9]).toBeGreaterThan(20 * waits[0]);
  await chat.ask("ping");
  await world.connected(from);
  expect(healthOf(gateway, "telegram").state).toBe("up");
});

test("a poll that hangs is replaced by the watchdog", async () => {
  const world = await openWorld();
  await startWithLimits(world, { silenceMs: 1500 });
  world.apps.telegram.hangNextPoll();
  await world.direct("telegram").ask("ping");
  expect(JSON.stringify(await failure(world, 1))).toContain("The connection fell silent");
});

test("while Discord's socket keeps dying it backs off, the others carry on, and nothing is lost", async () => {
  const world = await openWorld({ apps: APPS });
  const gateway = await startInProcess(world);
  const chat = world.direct("discord");
  await chat.ask("hello");
  world.apps.discord.killSockets();
  const [first, second] = [await failure(world, 1), await failure(world, 2)];
  expect(second.retryInMs).toBeGreaterThan(Number(first.retryInMs));
  expect(healthOf(gateway, "discord").state).toBe("degraded");
  await chat.say("meanwhile");
  for (const app of ["telegram", "slack"] as const) await world.direct(app, 2).ask(`on ${app}`);
  world.apps.discord.killSockets(false);
  await chat.next("meanwhile");
});

const stops = (world: World) => world.logs.filter(({ msg }) => msg.startsWith("Stopped. "));
const STACK = /\.[cm]?[jt]s:\d+:\d+/;

test("a missing intent stops its account with the fix, and the other channels go on", async () => {
  const world = await openWorld({
    apps: ["telegram", "discord"],
    discord: { contentIntent: false },
  });
  world.launch();
  const { msg } = await world.logged(() => stops(world).length > 0).then(() => stops(world)[0]);
  expect(msg).toContain("Turn on Message Content Intent");
  await world.direct("telegram").ask("ping");
  expect(await world.stop()).toBe(0);
  expect(world.apps.discord.gateway.counts.identified).toBe(1);
  expect(JSON.stringify(world.logs)).not.toMatch(STACK);
});

test("when every token is refused it says how to mend each, shows none, and exits with 78", async () => {
  const channels = {
    telegram: { botToken: "42:wrong-secret-one" },
    discord: { token: "wrong-secret-two" },
    slack: { botToken: "xoxb-wrong-secret-three" },
  };
  const world = await openWorld({ apps: APPS, config: { channels } });
  expect(await world.launch().exited).toBe(78);
  expect(Object.fromEntries(stops(world).map(({ account, msg }) => [account, msg]))).toEqual({
    "telegram/default": expect.stringContaining("@BotFather"),
    "discord/default": expect.stringContaining("Reset Token"),
    "slack/default": expect.stringContaining("OAuth & Permissions"),
  });
  expect(JSON.stringify(world.logs)).not.toMatch(STACK);
  expect(JSON.stringify(world.logs)).not.toContain("wrong-secret");
});
