/** Tells an open console what has changed, so that it never has to poll. */
import type { Engine, Table } from "@forkline/core";
import type { Connection } from "@forkline/sdk";
import type { Topic } from "./views.ts";

/** Changes within this time go out as one frame. */
const GATHER_MS = 250;

const TOPICS: [Table, ...Topic[]][] = [
  ["conversations", "conversations", "jobs", "usage"],
  ["bindings", "conversations"],
  ["timers", "jobs"],
  ["inbox", "arrivals"],
  ["codes", "pairings"],
];

export async function serveEvents({ core }: Engine, client: Connection): Promise<void> {
  const changed = new Set<Topic>();
  const note = (topics: Topic[]): void => {
    for (const topic of topics) changed.add(topic);
  };
  const stops = [
    ...TOPICS.map(([table, ...topics]) => core.journal.on(table, () => note(topics))),
    core.journal.on("places", (place) => "mode" in place && note(["accounts"])),
    // A part that is due again with no new revision is being retried.
    core.journal.on("parts", ({ state, revision }) => {
      if (state === "failed" || (state === "due" && !revision)) note(["failures"]);
    }),
  ];
  // These live in memory, and each is replaced whenever it changes.
  const unstored = (): unknown[] => [
    core.config(),
    ...[...core.accounts.values()].map(({ health }) => health),
  ];
  let known = unstored();
  const timer = setInterval(() => {
    const now = unstored();
    if (now.some((value, index) => value !== known[index])) note(["accounts", "jobs"]);
    known = now;
    if (changed.size > 0) client.send(JSON.stringify([...changed]));
    changed.clear();
  }, GATHER_MS);
  try {
    for await (const _ of client.frames);
  } finally {
    clearInterval(timer);
    for (const stop of stops) stop();
  }
}
