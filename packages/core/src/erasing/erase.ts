/** Erases a person in one commit, and then leaves no trace of it in the database's files. */

import { deleteUploads } from "../agent/model/uploads.ts";
import { untilDelivered } from "../delivery/status.ts";
import type { ModelRuntime, Runtime } from "../kernel/context.ts";
import { type Change, emit } from "../kernel/events.ts";
import { expectRow, removeFile, take, update } from "../ports/changes.ts";
import { Conflict } from "../ports/store.ts";
import type { Turn } from "../records/inputs.ts";
import type { Route } from "../records/route.ts";
import { formatCount } from "../support/strings.ts";
import { backOff, sleep } from "../support/wait.ts";
import { findCopies, withoutCopies } from "./copies.ts";
import { endJob, isTheirTimer, isTheirTurn, isTheirWork, withoutOwnRows } from "./own-rows.ts";
import type { ErasedPerson } from "./person.ts";
import { fileIdsIn, type Reads } from "./rows.ts";
import { chatOf, findTraces, Traces } from "./traces.ts";

declare module "../records/waiting.ts" {
  interface EffectKinds {
    /** `asked` is the question of `/erase`, where the person has asked for it themselves. */
    erase: {
      input: { person: ErasedPerson; asked?: { turnId: string; route: Route } };
      result: ErasureResult;
    };
  }
}

const MOST_CONFLICTS = 30;

/** How much of a person's is stored. */
export type ErasureCounts = {
  conversations: number;
  groupMessages: number;
  files: number;
  notes: number;
  reminders: number;
};

export type ErasureResult = ErasureCounts & {
  /** Copies of files that the model's provider did not delete. It drops them within a week. */
  copiesLeft: number;
};

async function countsOf({ store }: Reads, traces: Traces): Promise<ErasureCounts> {
  const profiles = await Promise.all(traces.person.ids.map((id) => store.get("profiles", id)));
  const isInChat = (id: string): boolean => traces.conversations.get(id)?.kind !== "worker";
  const inGroups = [...traces.ownLinks.values()].filter(
    ({ id, fromSelf, deleted }) => !fromSelf && !deleted && !traces.directChats.has(chatOf(id)),
  );
  const timers = await store.find("timers", { kind: "schedule" });
  return {
    conversations: [...traces.ownConversations].filter(isInChat).length,
    groupMessages: inGroups.length,
    files: traces.fileIds.size,
    notes: profiles.flatMap((profile) =>
      [profile?.notes ?? [], ...Object.values(profile?.assistantNotes ?? {})].flat(),
    ).length,
    reminders: timers.filter((timer) => isTheirTimer(traces, timer)).length,
  };
}

/** Such as "2 conversations, 1 message in groups, 0 files, 0 notes and 1 reminder". */
export function describeErasure(counts: ErasureCounts): string {
  const count = (amount: number, noun: string): string =>
    `${formatCount(amount)} ${noun}${amount === 1 ? "" : "s"}`;
  const { conversations, groupMessages, files, notes, reminders } = counts;
  return `${count(conversations, "conversation")}, ${count(groupMessages, "message")} in groups, ${count(files, "file")}, ${count(notes, "note")} and ${count(reminders, "reminder")}`;
}

/** What `erasePerson` would remove. */
export async function countErasable(ctx: Reads, person: ErasedPerson): Promise<ErasureCounts> {
  const traces = await findTraces(ctx, person);
  await findCopies(ctx, traces);
  return countsOf(ctx, traces);
}

/** Resolves once a turn has ended, or no gateway is running it. */
async function untilNotRunning(runtime: Runtime, { id, conversationId }: Turn): Promise<void> {
  const done = new AbortController();
  const signal = AbortSignal.any([done.signal, runtime.signal]);
  const hasEnded = async (): Promise<boolean> => !(await runtime.store.get("turns", id));
  await Promise.race([
    runtime.acquire(`conversation ${conversationId}`, signal).then((lease) => lease.release()),
    runtime.events.until("committed", ({ tables }) => tables.includes("turns"), hasEnded, signal),
  ]).finally(() => done.abort());
  runtime.signal.throwIfAborted();
}

/** A running turn holds its history in memory, so their work ends, without a word, before all else. */
async function stopTheirWork(runtime: Runtime, person: ErasedPerson): Promise<void> {
  const { store } = runtime;
  const traces = new Traces(person);
  const changes: Change[] = [];
  for (const input of (await store.find("queue", {})).filter((it) => isTheirWork(traces, it))) {
    const { id, conversationId } = input;
    const isJobPrompt = input.kind === "message" && input.from === conversationId;
    changes.push(...take("queue", id), ...fileIdsIn(input).map(removeFile));
    if (!isJobPrompt) continue;
    changes.push(
      ...endJob(await store.get("conversations", conversationId)),
      update("conversations", conversationId, { title: undefined }),
    );
  }
  const turns = (await store.find("turns", {})).filter((turn) => isTheirTurn(traces, turn));
  for (const { id, conversationId } of turns) {
    changes.push(
      expectRow("turns", id, { id }),
      update("turns", id, { stopped: true, replaced: true }),
      emit("stopRequested", { conversationId }),
    );
  }
  await runtime.commit(changes);
  await Promise.all(turns.map((turn) => untilNotRunning(runtime, turn)));
}

/** Commits a removal, and decides it again if other work has changed its rows meanwhile. */
export async function untilCommitted<T>(runtime: Runtime, attempt: () => Promise<T>): Promise<T> {
  for (let conflicts = 1; ; conflicts++) {
    try {
      return await attempt();
    } catch (error) {
      if (!(error instanceof Conflict) || conflicts === MOST_CONFLICTS) throw error;
      await sleep(backOff(conflicts, 10, 2000), runtime.signal);
    }
  }
}

/**
 * Another person's turn in a shared conversation is not stopped. What it makes of the history that it
 * had read, such as a summary, is erased when it ends.
 */
async function eraseAgainAfter(runtime: Runtime, traces: Traces, turns: Turn[]): Promise<void> {
  await runtime.activity.rest(Promise.all(turns.map((turn) => untilNotRunning(runtime, turn))));
  await Promise.all(turns.map(({ route }) => untilDelivered(runtime, route, runtime.signal)));
  await untilCommitted(runtime, async () => runtime.commit(await withoutCopies(runtime, traces)));
  await runtime.purge(runtime.signal);
}

/** Safe to repeat: with nothing left to erase, it only purges the store. */
export async function erasePerson(
  runtime: ModelRuntime,
  person: ErasedPerson,
  keptTurnId?: string,
): Promise<ErasureResult> {
  const { traces, result } = await untilCommitted(runtime, async () => {
    await stopTheirWork(runtime, person);
    const traces = await findTraces(runtime, person);
    await findCopies(runtime, traces);
    const counts = await countsOf(runtime, traces);
    const own = await withoutOwnRows(runtime, traces, keptTurnId);
    const fileIds = [...traces.fileIds];
    const copiesLeft = await deleteUploads(runtime, fileIds);
    await runtime.commit(own.concat(await withoutCopies(runtime, traces), fileIds.map(removeFile)));
    return { traces, result: { ...counts, copiesLeft } };
  });
  await runtime.purge(runtime.signal);

  const running = (await runtime.store.find("turns", {})).filter(
    ({ conversationId }) => traces.sharedSinceIn(conversationId) !== undefined,
  );
  if (running.length > 0) {
    const background = runtime.withoutLease();
    runtime.activity.track(eraseAgainAfter(background, traces, running)).catch((error: unknown) => {
      if (!runtime.signal.aborted) runtime.log.error({ error }, "Could not finish erasing");
    });
  }
  return result;
}
