/** A turn from its first model call to its last commit. */
import { COMPACTION_SLOT } from "../../agent/compaction/compact.ts";
import { runAgentLoop } from "../../agent/loop.ts";
import { showProgress } from "../../agent/tools/progress.ts";
import { notice } from "../../delivery/compose.ts";
import { nextAnswerSlot } from "../../delivery/turn-slots.ts";
import type { Context, ModelRuntime } from "../../kernel/context.ts";
import { type Change, emit } from "../../kernel/events.ts";
import { askFeatures } from "../../kernel/feature.ts";
import type { History } from "../../kernel/history.ts";
import type { LoopResult, TurnContext } from "../../kernel/turn.ts";
import { remove } from "../../ports/changes.ts";
import type { Turn } from "../../records/inputs.ts";
import { withTurnContext } from "./context.ts";

async function tellProblem(ctx: Context, turn: Turn, problem: string): Promise<Change[]> {
  const { id: turnId, route, conversationId } = turn;
  const slot = { turnId, route, slot: "problem", source: { conversationId } };
  return [...(await notice(ctx, slot, problem)), emit("turnFailed", { conversationId })];
}

async function endTurn(
  runtime: ModelRuntime,
  context: TurnContext,
  { changes, ...end }: LoopResult,
): Promise<void> {
  const { turn, history, showsStatus } = context;
  if (end.problem && (await runtime.store.get("turns", turn.id))?.replaced) {
    const ending = await askFeatures(runtime, (each) => each.endOfTurn?.(runtime, context, end));
    return runtime.commit([...ending, remove("turns", turn.id)]);
  }
  await runtime.commit([
    ...changes,
    ...(await showProgress(runtime, context, "")),
    ...(end.problem && showsStatus ? await tellProblem(runtime, turn, end.problem) : []),
    ...(await askFeatures(runtime, (feature) => feature.endOfTurn?.(runtime, context, end))),
    history.settle(),
    remove("turns", turn.id),
  ]);
  if (end.problem) {
    for (const feature of runtime.features) feature.afterFailedTurn?.(context, end.problem);
    return;
  }
  // This work outlives the conversation's lease, so its commits are not made under that lease.
  const background = runtime.withoutLease();
  for (const feature of runtime.features) {
    const work = feature.afterTurn?.(background, context, end);
    if (!work) continue;
    runtime.activity.track(work).catch((error: unknown) => {
      if (!runtime.signal.aborted) runtime.log.warn({ error }, "Work after a turn failed");
    });
  }
}

export const runTurn = (
  runtime: ModelRuntime,
  turn: Turn,
  history: History,
  stop: AbortSignal,
): Promise<void> =>
  withTurnContext(runtime, turn, history, stop, async (context) =>
    endTurn(runtime, context, await runAgentLoop(runtime, context)),
  );

/** Ends a turn that keeps being cut off, and removes what it had begun to show. */
export async function parkTurn(
  runtime: ModelRuntime,
  turn: Turn,
  history: History,
  stop: AbortSignal,
): Promise<void> {
  const fields = { conversation: turn.conversationId };
  runtime.log.error(fields, "A turn was cut off three times, and is parked");
  const problem =
    "I was cut off three times while working on this, so I have set it aside. Ask again to retry.";
  const answer = nextAnswerSlot(turn);
  const isCompacted = history.entries.some(
    ({ kind, turnId }) => kind === "compaction" && turnId === turn.id,
  );
  const unfinished = isCompacted ? [answer] : [answer, { ...answer, slot: COMPACTION_SLOT }];
  const removals = await Promise.all(unfinished.map((slot) => notice(runtime, slot, "")));
  await withTurnContext(runtime, turn, history, stop, (context) =>
    endTurn(runtime, context, { text: "", problem, changes: removals.flat() }),
  );
}
