/**
 * The agent loop. Each step is committed before the next, and what to do next is read off the
 * history, so after a restart the loop goes on from its last stored step.
 */

import { reasonOf } from "@forkline/sdk";
import { compactIfLarge } from "../compaction/compact.ts";
import type { History } from "../conversations/history.ts";
import type { Core } from "../core.ts";
import { type EndsTurn, type Run, toolError } from "../feature.ts";
import type { ToolCall } from "../ports/model.ts";
import { digest } from "../support/ids.ts";
import { dispatch } from "../tools/dispatch.ts";
import type { Finish } from "../tools/workers.ts";
import type { Agent } from "./agent.ts";
import { modelStep } from "./step.ts";

/** The calls of this turn's last model message that have no result yet. */
function pendingCalls({ entries }: History, turnId: string): { call: ToolCall; key: string }[] {
  const index = entries.findLastIndex((entry) => entry.kind === "assistant");
  const last = entries[index];
  if (last?.kind !== "assistant" || last.turnId !== turnId) return [];
  const answered = entries
    .slice(index)
    .flatMap((entry) => (entry.kind === "result" ? entry.callId : []));
  return last.calls
    .filter(({ id }) => !answered.includes(id))
    .map((call) => ({ call, key: digest(last.id, call.id) }));
}

/** Runs the pending calls in order. Gives the one that ends the turn, if there is one. */
async function runCalls(
  core: Core,
  run: Run,
  agent: Agent,
  history: History,
): Promise<EndsTurn | undefined> {
  let ender: EndsTurn | undefined;
  for (const { call, key } of pendingCalls(history, run.turn.id)) {
    let outcome = await dispatch(core, { run, agent, call, key }, converse);
    if ("endTurn" in outcome) {
      if (!ender && agent.chain.length === 0) {
        ender = outcome;
        continue;
      }
      outcome = toolError("Only the assistant itself may make this call, and only once.");
    }
    const { text, isError = false, changes = [] } = outcome;
    const result = history.append(run.turn.id, { kind: "result", callId: call.id, text, isError });
    await core.journal.commit([...changes, ...result]);
  }
  return ender;
}

export async function converse(
  core: Core,
  run: Run,
  agent: Agent,
  history: History,
): Promise<Finish> {
  if (agent.chain.length === 0 && run.turn.modelCalls === 0) await compactIfLarge(core, run, agent);
  for (;;) {
    const ender = await runCalls(core, run, agent, history);
    core.signal.throwIfAborted();
    if (run.signal.aborted) return { text: "", problem: reasonOf(run.signal.reason), changes: [] };
    if (ender) return { text: "", changes: await ender.endTurn() };
    const { goesOn, ...finish } = await modelStep(core, run, agent, history);
    if (!goesOn) return finish;
    await core.journal.commit(finish.changes);
  }
}
