/**
 * The agent loop. Each step is committed before the next, and what to do next is read off the
 * history, so after a restart the loop goes on from its last stored step.
 */
import { compactIfLarge } from "../compaction/compact.ts";
import { conversationById, newConversation } from "../conversations/create.ts";
import { History } from "../conversations/history.ts";
import type { Core } from "../core.ts";
import { type Ending, type EndsTurn, type Run, type ToolOutcome, toolError } from "../feature.ts";
import type { ToolCall } from "../ports/model.ts";
import { type Change, insert } from "../ports/store.ts";
import type { Worker } from "../ports/toolbox.ts";
import { digest } from "../support/ids.ts";
import { reasonOf } from "../support/words.ts";
import { dispatch, type Site } from "../tools/dispatch.ts";
import { type Agent, workerAgent } from "./agent.ts";
import { modelStep } from "./step.ts";

const DEEPEST_CHAIN = 5;

/** The last step's changes are not committed yet: they go with whatever the caller makes of it. */
export interface Finish extends Ending {
  changes: Change[];
}

/** The calls of this turn's last model message that have no result yet. */
function pendingCalls({ entries }: History, turnId: string): { entryId: string; call: ToolCall }[] {
  const index = entries.findLastIndex((entry) => entry.kind === "assistant");
  const last = entries[index];
  if (last?.kind !== "assistant" || last.turnId !== turnId) return [];
  const answered = entries
    .slice(index)
    .flatMap((entry) => (entry.kind === "result" ? entry.callId : []));
  return last.calls
    .filter(({ id }) => !answered.includes(id))
    .map((call) => ({ entryId: last.id, call }));
}

/** A worker call is a conversation of its own, which starts from nothing but its input. */
async function callWorker(
  core: Core,
  site: Site,
  worker: Worker,
  input: string,
): Promise<ToolOutcome> {
  const { run, key } = site;
  const agent = workerAgent(core, worker, site.agent);
  if (agent.chain.length > DEEPEST_CHAIN) {
    return toolError(
      `Workers may nest ${DEEPEST_CHAIN} deep, and this call is one more: ${agent.chain.join(" → ")}.`,
    );
  }
  if (!(await core.store.get("conversations", key))) {
    const origin = { conversationId: run.turn.conversationId };
    const made = newConversation(core, `worker:${key}`, {
      id: key,
      kind: "worker",
      title: worker.name,
      origin,
    });
    const blocks = [{ type: "text", text: input.trim() || "(no input)" } as const];
    const first = (await History.of(core, made)).append(run.turn.id, {
      kind: "user",
      speaker: "Caller",
      text: input,
      blocks,
    });
    await core.journal.commit([insert("conversations", made), ...first], { repeatable: true });
  }
  const history = await History.of(core, await conversationById(core, key));
  const { text, problem, changes } = await converse(core, run, agent, history);
  return {
    text: [text, problem].filter(Boolean).join("\n\n"),
    isError: problem !== undefined,
    changes,
  };
}

/** Runs the pending calls in order. Gives the one that ends the turn, if there is one. */
async function runCalls(
  core: Core,
  run: Run,
  agent: Agent,
  history: History,
): Promise<EndsTurn | undefined> {
  let ender: EndsTurn | undefined;
  for (const { entryId, call } of pendingCalls(history, run.turn.id)) {
    const site: Site = { run, agent, call, key: digest(entryId, call.id) };
    let outcome = await dispatch(core, site, (worker, input) =>
      callWorker(core, site, worker, input),
    );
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
