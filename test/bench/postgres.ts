/** Forkline on a PostgreSQL that waits for the disk: one turn, two gateways, and takeovers. */
import { setTimeout as sleep } from "node:timers/promises";
import { Fleet } from "../postgres/fleet.ts";
import { startPostgres } from "../postgres/server.ts";
import { median, timed } from "./probe.ts";
import { type Rig, type Row, withRig } from "./rig.ts";

const RUNS = 3;
const CALLS_IN_FLIGHT = 8;
const PEOPLE = 32;
const TURNS_EACH = 5;

async function turnMs(rig: Rig): Promise<number> {
  await rig.world.start();
  const latencies: number[] = [];
  for (let user = 100; user < 200; user++) {
    latencies.push(await rig.ask(user));
    await sleep(50);
  }
  return median(latencies);
}

async function startFleet({ world }: Rig, size: number): Promise<Fleet> {
  const fleet = new Fleet(world);
  for (let started = 0; started < size; started++) await fleet.add();
  await world.connected(0);
  return fleet;
}

/** Each person writes again as soon as they are answered. */
async function turnsASecond(rig: Rig, gateways: number): Promise<number> {
  rig.world.configure({ limits: { modelCallsInFlight: CALLS_IN_FLIGHT } });
  rig.world.model.respondWith(({ purpose, lastText }) =>
    purpose === "turn" ? { text: lastText, hold: sleep(1000) } : undefined,
  );
  await startFleet(rig, gateways);
  const talk = async (user: number): Promise<void> => {
    for (let turn = 0; turn < TURNS_EACH; turn++) await rig.ask(user);
  };
  const ms = await timed(() =>
    Promise.all(Array.from({ length: PEOPLE }, (_, n) => talk(100 + n))),
  );
  return (1000 * PEOPLE * TURNS_EACH) / ms;
}

/** From the signal, with a turn in the model call, until that turn and a new message are answered. */
async function takeoverMs(rig: Rig, signal: NodeJS.Signals): Promise<number> {
  const { model } = rig.world;
  const fleet = await startFleet(rig, 1);
  await rig.ask(99);
  const isCalled = new Promise<void>((resolve) => {
    let calls = 0;
    model.respondWith(({ purpose }) => {
      if (purpose !== "turn" || ++calls > 1) return undefined;
      resolve();
      return { hold: new Promise(() => {}) };
    });
  });
  const cutOff = rig.ask(100);
  await isCalled;
  await fleet.add();
  fleet.holderOf("telegram")?.process.kill(signal);
  return timed(() => Promise.all([cutOff, rig.ask(101)]));
}

export async function onPostgres(): Promise<Row[]> {
  const server = await startPostgres({ isDurable: true });
  const postgres = server.url;
  async function runs(
    options: Parameters<typeof withRig>[0],
    use: (rig: Rig) => Promise<number>,
  ): Promise<number[]> {
    const values: number[] = [];
    for (let run = 0; run < RUNS; run++) values.push(await withRig(options, use));
    return values;
  }
  const carried = async (gateways: number): Promise<number> =>
    median(await runs({ postgres, paced: false }, (rig) => turnsASecond(rig, gateways)));
  const slowest = async (signal: NodeJS.Signals): Promise<number> =>
    Math.max(...(await runs({ postgres }, (rig) => takeoverMs(rig, signal)))) / 1000;
  try {
    return [
      {
        what: "a turn on PostgreSQL, against SQLite",
        unit: "ms",
        value: median(await runs({ postgres }, turnMs)),
        base: median(await runs({}, turnMs)),
        goal: 3,
      },
      {
        what: "turns a second on two gateways, against one",
        unit: "/s",
        value: await carried(2),
        base: await carried(1),
        least: 1.8,
      },
      { what: "takeover after a clean stop", unit: "s", value: await slowest("SIGTERM") },
      { what: "takeover after a kill", unit: "s", value: await slowest("SIGKILL"), goal: 5 },
      { what: "takeover after a freeze", unit: "s", value: await slowest("SIGSTOP"), goal: 30 },
    ];
  } finally {
    await server.close();
  }
}
