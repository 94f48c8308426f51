/** Tells an open console what has changed, so that it never has to poll. */
import { type EventName, pendingPairings, type Table } from "@forkline/core";
import type { Connection } from "@forkline/sdk";
import { healthView } from "../console/health.ts";
import type { Running } from "../running.ts";
import type { Topic } from "./views.ts";

/** Changes within this time go out as one frame. */
const GATHER_MS = 250;
const COMPARE_MS = 2000;

const TOPICS_OF_TABLE: Partial<Record<Table, Topic[]>> = {
  conversations: ["conversations", "jobs"],
  usage: ["usage"],
  bindings: ["conversations"],
  timers: ["jobs"],
  inbox: ["arrivals"],
  queue: ["arrivals"],
  codes: ["pairings", "health"],
  grants: ["people", "failures"],
  profiles: ["people"],
};

const TOPICS_OF_EVENT: [EventName, ...Topic[]][] = [
  ["replyModeChosen", "accounts", "modes"],
  ["accountChanged", "accounts", "health"],
  ["configChanged", "accounts", "jobs", "people", "failures"],
  ["configRead", "health", "modes"],
  ["deliveryFailed", "failures", "health"],
  ["deliveryRetried", "failures", "health", "arrivals", "jobs"],
  ["partSettled", "sends", "arrivals", "jobs"],
];

/** What can change with no event: by time passing, or by a command such as `forkline pair`. */
const COMPARED: [read: (gateway: Running) => Promise<unknown>, ...Topic[]][] = [
  [healthView, "health", "failures", "sends", "arrivals", "jobs"],
  [({ store, engine }) => pendingPairings(store, engine.context.now()), "pairings", "people"],
  // A code can come and be approved between two comparisons, and then only its grant shows that.
  [({ store }) => store.count("grants", {}), "people", "failures", "pairings", "health"],
];

/** Returns a function that gives the topics of what has changed since it was last called. */
function comparer(gateway: Running): () => Promise<Topic[]> {
  const seen = new Map<unknown, string>();
  return async () => {
    const changed: Topic[] = [];
    for (const [read, ...topics] of COMPARED) {
      const now = JSON.stringify(await read(gateway).catch(() => "unreadable"));
      if (now !== (seen.get(read) ?? now)) changed.push(...topics);
      seen.set(read, now);
    }
    return changed;
  };
}

export async function serveEvents(gateway: Running, client: Connection): Promise<void> {
  const { events } = gateway.engine;
  const changed = new Set<Topic>();
  const note = (topics: Topic[]): void => {
    for (const topic of topics) changed.add(topic);
  };
  const listeners = [
    events.on("committed", ({ tables }) =>
      note(tables.flatMap((table) => TOPICS_OF_TABLE[table] ?? [])),
    ),
    // Any of the other gateways' events may have been missed.
    events.on("storeReconnected", () => note(Object.values(TOPICS_OF_TABLE).flat())),
    ...TOPICS_OF_EVENT.map(([name, ...topics]) => events.on(name, () => note(topics))),
  ];
  const compare = comparer(gateway);
  void compare();
  const timers = [
    setInterval(() => compare().then(note), COMPARE_MS),
    setInterval(() => {
      if (changed.size > 0) client.send(JSON.stringify([...changed]));
      changed.clear();
    }, GATHER_MS),
  ];
  try {
    // A page sends a frame now and then, and takes a missing answer for a gateway that is down.
    for await (const _ of client.frames) client.send("[]");
  } finally {
    for (const timer of timers) clearInterval(timer);
    for (const remove of listeners) remove();
  }
}
