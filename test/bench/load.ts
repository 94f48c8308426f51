/** Many conversations at once, with pacing off, since it stands for the platform's rate limits. */
import { setTimeout as sleep } from "node:timers/promises";
import { cpuMs, median, peakMb, percentile, residentMb, timed } from "./probe.ts";
import { type Row, withRig } from "./rig.ts";

const CONVERSATIONS = 1000;
const ROUNDS = 50;
/** Each ten rounds are with new people, so that growing histories do not pass for a leak. */
const ROUNDS_IN_A_CONVERSATION = 10;
const IDLE_MS = 60_000;

export const underLoad = (): Promise<Row[]> =>
  withRig({ paced: false }, async (rig) => {
    await rig.world.start();
    const latencies: number[] = [];
    const memory: number[] = [];
    const elapsed = await timed(async () => {
      for (let round = 0; round < ROUNDS; round++) {
        const first = 100 + Math.floor(round / ROUNDS_IN_A_CONVERSATION) * CONVERSATIONS;
        const asked = Array.from({ length: CONVERSATIONS }, (_, index) => rig.ask(first + index));
        latencies.push(...(await Promise.all(asked)));
        memory.push(residentMb(rig.pid));
      }
    });
    const what = "memory in turns 40,000 to 50,000, against 10,000 to 20,000";
    return [
      {
        what: "1,000 conversations at once: turns a second",
        unit: "/s",
        value: (1000 * latencies.length) / elapsed,
      },
      { what: "1,000 conversations at once: p99", unit: "ms", value: percentile(latencies, 0.99) },
      { what: "1,000 conversations at once: peak memory", unit: "MB", value: peakMb(rig.pid) },
      {
        what,
        unit: "MB",
        value: median(memory.slice(40)),
        base: median(memory.slice(10, 20)),
        goal: 1.1,
      },
    ];
  });

export const whenIdle = (): Promise<Row[]> =>
  withRig({ apps: ["telegram", "discord", "slack"] }, async (rig) => {
    await rig.world.start();
    await rig.ask(1);
    // V8 shrinks its heap once, within about a minute of the last work.
    await sleep(90_000);
    const before = cpuMs(rig.pid);
    await sleep(IDLE_MS);
    const value = (100 * (cpuMs(rig.pid) - before)) / IDLE_MS;
    return [{ what: "idle CPU with three apps, of one core", unit: "%", value, goal: 0.5 }];
  });
