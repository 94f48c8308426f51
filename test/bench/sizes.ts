/** The CPU time of what people bring, at a usual size and at ten times that. */
import { cpuMs } from "./probe.ts";
import { type Rig, type Row, withRig } from "./rig.ts";

type Load = (rig: Rig, size: number) => Promise<unknown>;

const longMessages: Load = async ({ world }, characters) => {
  for (let user = 100; user < 120; user++) {
    await world.direct("slack", user).ask("word ".repeat(characters / 5), "Read");
  }
};

const pdfs: Load = async ({ world }, megabytes) => {
  const bytes = Buffer.alloc(megabytes * 1024 * 1024, "%PDF-1.7\n");
  const files = [{ name: "report.pdf", mediaType: "application/pdf", bytes }];
  for (let user = 100; user < 105; user++) {
    await world.direct("slack", user).ask("Look", "Read", { files });
  }
};

/** Talk that is not for the assistant, read from history at the next start. */
const backlog: Load = async ({ world }, messages) => {
  const chat = world.group("discord");
  await chat.ask("Hello", "Read");
  await world.stop();
  for (let index = 0; index < messages; index++)
    await chat.say(`Line ${index}`, { mention: false });
  await chat.say("And now?");
  await world.start();
  await chat.next("Read");
};

const cost = (load: Load, size: number): Promise<number> =>
  withRig({ paced: false, apps: ["telegram", "discord", "slack"] }, async (rig) => {
    rig.world.model.respondWith(() => "Read");
    await rig.world.start();
    // Each run of the backlog starts the gateway anew, so every case leaves out one start.
    const start = cpuMs(rig.pid);
    await load(rig, size);
    return cpuMs(rig.pid) - start;
  });

export async function sizeCost(): Promise<Row[]> {
  const cases: [string, Load, number][] = [
    ["20 messages of 100,000 characters, against 10,000", longMessages, 10_000],
    ["5 PDFs of 10 MB, against 1 MB", pdfs, 1],
    ["a backlog of 3,000 messages, against 300", backlog, 300],
  ];
  const rows: Row[] = [];
  for (const [what, load, size] of cases) {
    const base = await cost(load, size);
    rows.push({
      what: `CPU for ${what}`,
      unit: "ms",
      base,
      value: await cost(load, 10 * size),
      goal: 12,
    });
  }
  return rows;
}
