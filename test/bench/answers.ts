/** What real answers cost: many streams at once, and single answers of an awkward kind and size. */
import { setTimeout as sleep } from "node:timers/promises";
import { mainThreadCpuMs, median, timed } from "./probe.ts";
import { type Rig, type Row, withRig } from "./rig.ts";

const SECTION = `## A heading

A paragraph with **bold text**, a [link](https://example.org/page) and \`inline code\`, which goes on for long enough to read like an answer that someone asked for.

- one item of a list
- another, with *emphasis*

\`\`\`js
const total = items.filter((item) => item.size < 10).length;
\`\`\`

`;
const END = "THE END";
const RUNS = 3;
const STREAMS = 32;
const WATCHED = { nodeOptions: ["--import", new URL("freezes.mjs", import.meta.url).href] };

export const mixedMarkdown = (characters: number): string =>
  SECTION.repeat(Math.round(characters / SECTION.length));

/** The longest freeze of the gateway's event loop since the last call, in milliseconds. */
async function longestFreeze({ world }: Rig): Promise<number> {
  const reported = world.logged(({ msg }) => msg === "Longest freeze", world.logs.length);
  world.child?.process.kill("SIGUSR2");
  return Number((await reported).ms);
}

/** Streams to everyone at once, with four characters for a token. Gives the percent of a core. */
async function streamToAll(rig: Rig): Promise<number> {
  const deltas = `${mixedMarkdown(5000)}${END}`.match(/.{1,4}/gs) ?? [];
  rig.world.model.respondWith(({ purpose }) =>
    purpose === "turn" ? { deltas, deltasPerSecond: 60 } : undefined,
  );
  const before = mainThreadCpuMs(rig.pid);
  const ms = await timed(() =>
    Promise.all(Array.from({ length: STREAMS }, (_, index) => rig.ask(100 + index, "Write", END))),
  );
  return (100 * (mainThreadCpuMs(rig.pid) - before)) / ms;
}

async function forklineStreams(rig: Rig): Promise<{ cpu: number; freeze: number }> {
  await rig.world.start(WATCHED);
  await rig.ask(1);
  await longestFreeze(rig);
  const cpu = await streamToAll(rig);
  await sleep(500);
  return { cpu, freeze: await longestFreeze(rig) };
}

async function relayStreams(rig: Rig): Promise<number> {
  void rig.launchYardstick("streaming-relay.mjs", rig.world.apps.telegram.settings);
  await rig.ask(1);
  return streamToAll(rig);
}

export async function manyStreams(): Promise<Row[]> {
  const ours: { cpu: number; freeze: number }[] = [];
  const relay: number[] = [];
  for (let run = 0; run < RUNS; run++) {
    ours.push(await withRig({}, forklineStreams));
    relay.push(await withRig({}, relayStreams));
  }
  const cpu = { unit: "%", value: median(ours.map((run) => run.cpu)) };
  const freeze = median(ours.map((run) => run.freeze));
  return [
    { what: "32 streams: main-thread CPU", ...cpu, goal: 15 },
    { what: "the same, against a streaming relay", ...cpu, base: median(relay), goal: 2 },
    { what: "32 streams: longest freeze", unit: "ms", value: freeze, goal: 50 },
  ];
}

/** Each makes its answer at a share of the full size. */
const OVERSIZED: Record<string, (share: number) => string> = {
  "a table of 2,000 rows": (share) =>
    `| Item | Count | Note |\n|---|--:|---|\n${"| a **bold** name | 1,234 | a few words |\n".repeat(2000 * share)}`,
  "200,000 newlines": (share) => `Start${"\n".repeat(200_000 * share)}`,
  "200,000 characters of `**a*b `": (share) => "**a*b ".repeat((200_000 * share) / 6),
};

async function oversized(rig: Rig, what: string, make: (share: number) => string): Promise<Row[]> {
  await rig.world.start(WATCHED);
  await rig.ask(1);
  let user = 100;
  const measure = async (share: number): Promise<{ cpu: number; freeze: number }> => {
    const runs = { cpu: [] as number[], freeze: [] as number[] };
    for (let run = 0; run < RUNS; run++) {
      rig.world.model.script({ deltas: `${make(share)}\n\n${END}`.match(/.{1,200}/gs) ?? [] });
      await longestFreeze(rig);
      const before = mainThreadCpuMs(rig.pid);
      await rig.ask(user++, "Write", END);
      await sleep(300);
      runs.cpu.push(mainThreadCpuMs(rig.pid) - before);
      runs.freeze.push(await longestFreeze(rig));
    }
    return { cpu: median(runs.cpu), freeze: Math.max(...runs.freeze) };
  };
  const [whole, tenth] = [await measure(1), await measure(0.1)];
  return [
    { what: `${what}: longest freeze`, unit: "ms", value: whole.freeze, goal: 100 },
    {
      what: "its CPU, against a tenth of it",
      unit: "ms",
      value: whole.cpu,
      base: tenth.cpu,
      goal: 12,
    },
  ];
}

/** Pacing is off, since Telegram's would spread an answer of 50 parts over a minute. */
export async function oversizedAnswers(): Promise<Row[]> {
  const rows: Row[] = [];
  for (const [what, make] of Object.entries(OVERSIZED)) {
    rows.push(...(await withRig({ paced: false }, (rig) => oversized(rig, what, make))));
  }
  return rows;
}
