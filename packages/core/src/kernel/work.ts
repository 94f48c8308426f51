/** The changes that hand work to a loop, each with the event that wakes that loop. */
import { expectRow, insert, put, update } from "../ports/changes.ts";
import type { CommandInput, Input } from "../records/inputs.ts";
import type { Timer, TimerKind } from "../records/waiting.ts";
import { newId } from "../support/ids.ts";
import type { Context } from "./context.ts";
import { type Change, emit } from "./events.ts";

export const enqueue = (input: Input): Change[] => [
  insert("queue", input),
  emit("inputQueued", { conversationId: input.conversationId }),
];

/** Has a command's `runQueued` called once the conversation's earlier work is done. */
export const enqueueCommand = (
  { now }: Pick<Context, "now">,
  command: Pick<CommandInput, "conversationId" | "route" | "name" | "by"> & { argument?: string },
): Change[] =>
  enqueue({
    ...command,
    id: newId(),
    kind: "command",
    argument: command.argument ?? "",
    at: now(),
  });

/** Stops what a conversation is doing. Returns no changes if it is doing nothing. */
export async function stopWork(
  { store }: Pick<Context, "store">,
  conversationId: string,
): Promise<Change[]> {
  // The queue is read first, so an input that becomes a turn between the reads is still found.
  const [next] = await store.find("queue", { conversationId }, { limit: 1 });
  const [turn] = await store.find("turns", { conversationId });
  const id = (turn ?? next)?.id;
  if (!id) return [];
  const table = turn ? "turns" : "queue";
  return [
    expectRow(table, id, { id }),
    update(table, id, { stopped: true }),
    emit("stopRequested", { conversationId }),
  ];
}

/** Sets a timer, or moves the one that has its id. */
export const setTimer = <Kind extends TimerKind>(timer: Timer<Kind>): Change[] => [
  put("timers", timer),
  emit("timerSet", {}),
];

/** The timers of one kind, the soonest first. */
export async function timersOfKind<Kind extends TimerKind>(
  { store }: Pick<Context, "store">,
  kind: Kind,
  { scope, limit }: { scope?: string; limit?: number } = {},
): Promise<Timer<Kind>[]> {
  const where = { kind: kind as TimerKind, ...(scope !== undefined && { scope }) };
  return (await store.find("timers", where, { by: "at", limit })) as Timer<Kind>[];
}
