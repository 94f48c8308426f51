/**
 * The agent loop. Each step is committed before the next, and what to do next is read off the
 * history, so after a restart the loop goes on from its last stored step.
 */
import { reasonOf } from "@forkline/sdk";
import { isRemoved, removedNotice } from "../access/assistants.ts";
import type { DecisionContext, ModelRuntime } from "../kernel/context.ts";
import { decideAndWait } from "../kernel/effects.ts";
import type { Change } from "../kernel/events.ts";
import type { LoopResult, TurnContext } from "../kernel/turn.ts";
import type { ToolCall } from "../records/content.ts";
import { digest } from "../support/ids.ts";
import { compactIfLarge } from "./compaction/compact.ts";
import { modelStep } from "./step.ts";
import { dispatch } from "./tools/dispatch.ts";

type DecideEnd = (ctx: DecisionContext) => Promise<Change[]>;

const MAY_NOT_END_TURN = {
  text: "Only the assistant itself may make this call, and only once.",
  isError: true,
  changes: [],
};

/** The calls of this turn's last model message that have no result yet. */
function pendingCalls({ modelHistory, turn }: TurnContext): { call: ToolCall; callKey: string }[] {
  const { entries } = modelHistory;
  const index = entries.findLastIndex((entry) => entry.kind === "assistant");
  const last = entries[index];
  if (last?.kind !== "assistant" || last.turnId !== turn.id) return [];
  const answered = entries
    .slice(index)
    .flatMap((entry) => (entry.kind === "result" ? entry.callId : []));
  return last.calls
    .filter(({ id }) => !answered.includes(id))
    .map((call) => ({ call, callKey: digest(last.id, call.id) }));
}

/** Runs the pending calls in order. If one of them ends the turn, returns its decision. */
async function runCalls(
  runtime: ModelRuntime,
  context: TurnContext,
): Promise<DecideEnd | undefined> {
  let decideEnd: DecideEnd | undefined;
  for (const { call, callKey } of pendingCalls(context)) {
    const outcome = await dispatch(runtime, { ...context, call, callKey }, runAgentLoop);
    if (outcome.kind === "endTurn" && context.ownsConversation && !decideEnd) {
      decideEnd = outcome.decide;
      continue;
    }
    const { changes, ...body } = outcome.kind === "result" ? outcome : MAY_NOT_END_TURN;
    const result = { ...body, kind: "result", callId: call.id } as const;
    await runtime.commit([...changes, ...context.modelHistory.append(context.turn.id, result)]);
  }
  return decideEnd;
}

export async function runAgentLoop(
  runtime: ModelRuntime,
  context: TurnContext,
): Promise<LoopResult> {
  const { turn, signal, assistant } = context;
  const isClosed = (): boolean => isRemoved(runtime.config(), assistant.id);
  if (context.ownsConversation && turn.modelCalls === 0 && !isClosed()) {
    await compactIfLarge(runtime, context);
  }
  for (;;) {
    const decideEnd = await runCalls(runtime, context);
    runtime.signal.throwIfAborted();
    if (signal.aborted) return { text: "", problem: reasonOf(signal.reason), changes: [] };
    if (isClosed()) return { text: "", problem: removedNotice(assistant.id), changes: [] };
    if (decideEnd) return { text: "", changes: await decideAndWait(runtime, turn.id, decideEnd) };
    await runtime.commit(await context.takeInput());
    const { goesOn, ...result } = await modelStep(runtime, context);
    if (!goesOn) return result;
    await runtime.commit(result.changes);
  }
}
