/** Two built gateways on one database. */
import { copyFileSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { turnsOf } from "../recovery/support.ts";
import { gate, openWorld } from "../support/setup.ts";
import { World } from "../support/world.ts";
import { call } from "../tools/support.ts";
import { Fleet, type Member } from "./fleet.ts";
import { startPostgres } from "./server.ts";

const SECRET = "a-long-hook-secret";
const TOKEN = "the-console-token";
const WAIT = { timeout: 40_000, interval: 100 };

const hook = (gateway, key) =>
  fetch(`${gateway.url}/hooks/ci`, {
    method: "POST",
    headers: { authorization: `Bearer ${SECRET}`, "idempotency-key": key },
    body: key,
  });

const configOf = ({ dir }) => {
  copyFileSync(new URL("../tools/module.mjs", import.meta.url), join(dir, "module.mjs"));
  return {
    http: { port: 0, token: TOKEN },
    modules: ["./module.mjs"],
    webhooks: { ci: { secret: SECRET, prompt: "Did it pass?", to: "sam" } },
    limits: { modelCallsInFlight: 1 },
  };
};

/** Holds a turn of Kim's, which takes up the first gateway's one model call. */
async function occupy(world) {
  const { hold, release } = gate();
  const kim = world.direct("telegram", 2);
  const calls = turnsOf(world).length;
  world.model.script({ text: "Kim's answer", hold });
  await kim.say("Take your time");
  await world.model.until(() => turnsOf(world).length > calls);
  return () => {
    release();
    return kim.next("Kim's answer");
  };
}

describe("with both running", () => {
  let world: World;
  let first: Member;
  let second: Member;
  const get = async ({ url }, path) => {
    const authorization = `Bearer ${TOKEN}`;
    return (await fetch(url + path, { headers: { authorization } })).text();
  };
  const status = async () => JSON.parse((await world.cli("status", "--json")).stdout);

  beforeAll(async () => {
    world = await World.open({ config: configOf });
    const fleet = new Fleet(world);
    first = await fleet.add();
    await world.connected(0);
    second = await fleet.add();
  });
  afterAll(() => world.close());

  test("a turn goes to the gateway with room, streams from there, and /stop reaches it", async () => {
    const finish = await occupy(world);
    const sam = world.direct("telegram");
    world.model.script({ deltas: ["Streamed ", "on"], hold: gate().hold, holdAfter: 1 });
    await sam.ask("Go", "Streamed");

    const { gateways } = await status();
    expect(gateways).toMatchObject([
      { name: expect.stringContaining(`:${first.pid}`), accounts: ["telegram/default"], turns: 1 },
      { name: expect.stringContaining(`:${second.pid}`), accounts: [], turns: 1 },
    ]);
    const metrics = await get(second, "/metrics");
    expect(metrics).toContain(`forkline_gateway_accounts{gateway="${gateways[0].name}"} 1`);
    expect(metrics).toContain(`forkline_gateway_turns{gateway="${gateways[1].name}"} 1`);
    expect(metrics).toContain("forkline_turns_total 1\n");

    await sam.ask("/stop", "Stopped");
    await sam.settle();
    await finish();
  });

  test("an approval and a correction reach a turn on the other gateway", async () => {
    const finish = await occupy(world);
    const sam = world.direct("telegram");
    const { hold, release } = gate();
    world.model.script(
      call("stamp", { label: "once" }),
      { ...call("repeat", { text: "x" }), hold },
      "Saturday it is",
    );
    await sam.press(await sam.ask("Stamp it", "Run "), "Allow");
    await world.model.until(() => turnsOf(world).at(-1).text.includes("Stamped once"));
    await sam.say("No wait, Saturday");
    await sam.ask("/status", "with 1 waiting");
    release();
    await sam.next("Saturday it is");
    expect(turnsOf(world).at(-1).text).toContain("No wait, Saturday");
    expect(readFileSync(join(world.dir, "events.log"), "utf8").match(/stamp once/g)).toHaveLength(
      1,
    );
    await finish();
  });

  test("a webhook that reaches both gateways starts one job", async () => {
    const sam = world.direct("telegram");
    world.model.script("It passed", "It passed");
    const answers = await Promise.all([hook(first, "build-1"), hook(second, "build-1")]);
    expect(answers.map(({ ok }) => ok)).toEqual([true, true]);
    await sam.next("It passed");
    await sam.ask("Anything else?", "It passed");
    expect(turnsOf(world).filter(({ lastText }) => lastText.includes("> build-1"))).toHaveLength(1);
  });

  test("the gateway that holds no account is healthy, and neither needs a disk", async () => {
    expect((await fetch(`${second.url}/healthz`)).status).toBe(200);
    expect(existsSync(world.dataDir)).toBe(false);
  });
});

test.each(["SIGTERM", "SIGKILL", "SIGSTOP"])(
  "after %s in the middle of an answer, the other gateway finishes it in the same message",
  async (signal) => {
    const world = await openWorld({
      apps: ["discord"],
      config: { database: { takeoverAfter: "8s" } },
    });
    const fleet = new Fleet(world);
    const first = await fleet.add();
    const sam = world.direct("discord");
    const { hold, release } = gate();
    await world.connected(0);
    world.model.script({ deltas: ["From ", "the first"], hold, holdAfter: 1 }, "From the second");
    await sam.ask("Go", "From");
    await fleet.add();

    first.process.kill(signal);
    const texts = () => sam.messages().map(({ text }) => text);
    await world.apps.discord.until(() => texts().includes("From the second"));
    release();
    if (signal === "SIGSTOP") {
      first.process.kill("SIGCONT");
      await world.logged(({ pid, msg }) => pid === first.pid && msg === "Standing by");
    }
    expect((await sam.settle()).map(({ text }) => text)).toEqual(["From the second"]);
  },
);

test("while the database is away nothing is acknowledged, and work goes on when it is back", async () => {
  const server = await startPostgres();
  onTestFinished(server.close);
  const world = await openWorld({ postgres: server.url, config: configOf });
  const gateway = await new Fleet(world).add();
  const sam = world.direct("telegram");
  await sam.ask("Before");

  await server.halt("immediate");
  await world.logged(({ problem }) => problem === "unreachable");
  await sam.say("Meanwhile");
  const health = await fetch(`${gateway.url}/healthz`, {
    headers: { authorization: `Bearer ${TOKEN}` },
  });
  expect([health.status, await health.text()]).toEqual([503, expect.stringContaining("store")]);
  expect((await hook(gateway, "build-1")).status).toBe(503);

  await server.resume();
  await sam.next("You said: Meanwhile");
  await vi.waitFor(
    async () => expect((await fetch(`${gateway.url}/healthz`)).status).toBe(200),
    WAIT,
  );
  expect(JSON.stringify(world.logs)).not.toContain("tr0ub4dor");
});
