/** Tells an open console what has changed, so that it never has to poll. */
import type { Engine, EventName, Table } from "@forkline/core";
import type { Connection } from "@forkline/sdk";
import type { Topic } from "./views.ts";

/** Changes within this time go out as one frame. */
const GATHER_MS = 250;

const TOPICS_OF_TABLE: Partial<Record<Table, Topic[]>> = {
  conversations: ["conversations", "jobs", "usage"],
  bindings: ["conversations"],
  timers: ["jobs"],
  inbox: ["arrivals"],
  codes: ["pairings"],
};

const TOPICS_OF_EVENT: [EventName, ...Topic[]][] = [
  ["replyModeChosen", "accounts"],
  ["accountChanged", "accounts"],
  ["configChanged", "accounts", "jobs"],
  ["deliveryFailed", "failures"],
  ["deliveryRetried", "failures"],
];

export async function serveEvents({ events }: Engine, client: Connection): Promise<void> {
  const changed = new Set<Topic>();
  const note = (topics: Topic[]): void => {
    for (const topic of topics) changed.add(topic);
  };
  const listeners = [
    events.on("committed", ({ tables }) =>
      note(tables.flatMap((table) => TOPICS_OF_TABLE[table] ?? [])),
    ),
    ...TOPICS_OF_EVENT.map(([name, ...topics]) => events.on(name, () => note(topics))),
  ];
  const timer = setInterval(() => {
    if (changed.size > 0) client.send(JSON.stringify([...changed]));
    changed.clear();
  }, GATHER_MS);
  try {
    for await (const _ of client.frames);
  } finally {
    clearInterval(timer);
    for (const remove of listeners) remove();
  }
}
