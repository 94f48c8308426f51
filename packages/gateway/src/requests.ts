/**
 * How a command has a running gateway do something. The two have only the database in common, so a
 * request is a row among the effects, which the gateway looks for and the command reads back.
 */
import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import {
  type EffectInput,
  type EffectKind,
  type EffectResult,
  type Engine,
  insert,
  remove,
  type Store,
  type StoreChange,
} from "@forkline/core";
import { StoreError } from "@forkline/store";

const LOOP_KEY = "command";
const GATEWAY_POLL_MS = 400;
const COMMAND_POLL_MS = 50;

/** Wakes the effect loop for each request. Returns a function that stops looking. */
export function takeRequests({ context, events }: Engine): () => void {
  const look = async (): Promise<void> => {
    const due = await context.store.find("effects", { loopKey: LOOP_KEY, state: "due" });
    for (const { id } of due) events.emit("effectDue", { effectId: id });
  };
  // The store reports its own faults.
  const timer = setInterval(() => look().catch(() => {}), GATEWAY_POLL_MS).unref();
  return () => clearInterval(timer);
}

export interface StoredRequest<Kind extends EffectKind> {
  id: string;
  kind: Kind;
}

/** Stores a request along with `changes`. A gateway that is not running takes it up as it starts. */
export async function storeRequest<Kind extends EffectKind>(
  store: Store,
  kind: Kind,
  input: EffectInput<Kind>,
  changes: StoreChange[] = [],
): Promise<StoredRequest<Kind>> {
  const id = randomUUID();
  const row = { id, kind, input, loopKey: LOOP_KEY, at: Date.now(), state: "due" } as const;
  await store.commit([...changes, insert("effects", row)]);
  return { id, kind };
}

/** Reads until `read` gives something. Returns undefined once `goesOn` is false. */
export async function poll<T>(
  read: () => Promise<T | undefined>,
  goesOn: () => boolean | Promise<boolean>,
): Promise<T | undefined> {
  for (; ; await sleep(COMMAND_POLL_MS)) {
    const isLastTry = !(await goesOn());
    const found = await read();
    if (found !== undefined || isLastTry) return found;
  }
}

/** Returns undefined if `goesOn` turns false first. The request then stays stored. */
export async function resultOf<Kind extends EffectKind>(
  store: Store,
  { id }: StoredRequest<Kind>,
  goesOn: () => boolean | Promise<boolean>,
): Promise<EffectResult<Kind> | undefined> {
  const ended = await poll(async () => {
    const effect = await store.get("effects", id);
    return effect?.state === "done" || effect?.state === "failed" ? effect : undefined;
  }, goesOn);
  if (!ended) return undefined;
  await store.commit([remove("effects", id)]);
  if (ended.state === "failed") throw new StoreError(ended.failure);
  return ended.result as EffectResult<Kind>;
}
