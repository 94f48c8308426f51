/** Forkline beside a bare relay, and beside a process that only connects. Their runs alternate. */
import { setTimeout as sleep } from "node:timers/promises";
import { APPS } from "../support/world.ts";
import { median, residentMb, timed } from "./probe.ts";
import { type Rig, type Row, withRig } from "./rig.ts";

const RUNS = 5;
const SETTLING_MS = 2000;

type Measure = (rig: Rig, isForkline: boolean) => Promise<number[]>;

async function compare(
  options: Parameters<typeof withRig>[0],
  measure: Measure,
  rows: Omit<Row, "value">[],
): Promise<Row[]> {
  const ours: number[][] = [];
  const theirs: number[][] = [];
  for (let run = 0; run < RUNS; run++) {
    ours.push(await withRig(options, (rig) => measure(rig, true)));
    theirs.push(await withRig(options, (rig) => measure(rig, false)));
  }
  const column = (runs: number[][], index: number): number =>
    median(runs.map((run) => run[index] ?? Number.NaN));
  return rows.map((row, index) => ({
    ...row,
    value: column(ours, index),
    base: column(theirs, index),
  }));
}

const telegramOnly: Measure = async (rig, isForkline) => {
  const firstAnswer = rig.ask(1);
  if (isForkline) rig.world.launch();
  else void rig.launchYardstick("relay.mjs", rig.world.apps.telegram.settings);
  const start = await firstAnswer;
  await sleep(SETTLING_MS);
  const memory = residentMb(rig.pid);

  const latencies: number[] = [];
  for (let user = 100; user < 200; user++) {
    latencies.push(await rig.ask(user));
    await sleep(50);
  }
  await sleep(SETTLING_MS);
  const burst = await timed(() =>
    Promise.all(Array.from({ length: 25 }, (_, index) => rig.ask(100 + index))),
  );
  return [start, memory, median(latencies), burst];
};

export const besideRelay = (): Promise<Row[]> =>
  compare({}, telegramOnly, [
    { what: "start to first answer", unit: "ms", goal: 0.9 },
    { what: "resident memory when idle", unit: "MB", goal: 0.9 },
    { what: "message in to answer out, p50", unit: "ms", goal: 2 },
    { what: "25 chats at once, last answer", unit: "ms", goal: 1.5 },
  ]);

const allApps: Measure = async (rig, isForkline) => {
  const settings = Object.fromEntries(APPS.map((app) => [app, rig.world.apps[app].settings]));
  const start = await timed(() =>
    isForkline ? rig.world.start() : rig.launchYardstick("connect-only.mjs", settings),
  );
  // Forkline answers once, so that nothing it loads late is left out of its memory.
  if (isForkline) await rig.ask(1);
  await sleep(SETTLING_MS);
  return [start, residentMb(rig.pid)];
};

export const besideConnectOnly = (): Promise<Row[]> =>
  compare({ apps: APPS }, allApps, [
    { what: "three apps: start to connected", unit: "ms", goal: 1.3 },
    { what: "three apps: resident memory", unit: "MB", goal: 1.3 },
  ]);
