/** Two gateways in this process, whose clock can be put forward. */

import { createGateway, createLog, loadConfig } from "@forkline/gateway";
import { expect, onTestFinished, test } from "vitest";
import { HOUR, inAnHour } from "../forks/support.ts";
import { turnsOf } from "../recovery/support.ts";
import { TestClock } from "../support/clock.ts";
import { parseLogLine } from "../support/command.ts";
import { openWorld } from "../support/setup.ts";

/** Starts a gateway on the config as it is now, which it then keeps. */
async function join(world, clock) {
  const config = await loadConfig({ file: world.configFile, env: {}, home: world.dir });
  const destination = { write: (line) => world.log(parseLogLine(line)) };
  const log = createLog({ ...config.log, secrets: config.secrets, destination });
  const gateway = await createGateway({ ...config, file: undefined }, { log, clock });
  onTestFinished(gateway.stop);
  return gateway;
}

const routine = (prompt) => ({ cron: inAnHour(), prompt, to: "sam", isolated: true });

test("a routine fires once, also one that only the newer of two gateways knows", async () => {
  const world = await openWorld({ config: { routines: { both: routine("Known to both") } } });
  const [early, late] = [new TestClock(), new TestClock()];
  await join(world, early);
  world.configure({ routines: { added: routine("Just added") } });
  await join(world, late);
  const sam = world.direct("telegram");
  await sam.ask("Hello");

  early.advance(HOUR);
  await sam.next("Known to both");
  late.advance(2 * HOUR);
  await sam.next("Just added");
  await sam.settle();
  expect(turnsOf(world)).toHaveLength(3);
});

test("a person's rate counts what they write to accounts on different gateways", async () => {
  const world = await openWorld({ apps: ["telegram", "discord"] });
  world.configure({ limits: { messagesPerMinute: 2 }, channels: { discord: { enabled: false } } });
  await join(world);
  world.configure({ channels: { discord: { enabled: true } } });
  await join(world);
  await world.connected(0);
  await world.direct("telegram", 2).ask("One");
  await world.direct("discord", 2).ask("Two");
  await world.direct("discord", 2).ask("Three", /a minute/);
  expect(turnsOf(world)).toHaveLength(2);
});
