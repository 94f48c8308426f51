/** One model call of a turn, and the changes that store and show its reply. */

import { reasonOf } from "@forkline/sdk";
import { compactNow } from "../compaction/compact.ts";
import type { History } from "../conversations/history.ts";
import type { Core } from "../core.ts";
import { Answer } from "../delivery/answer.ts";
import type { Slot } from "../delivery/compose.ts";
import type { Ending, Run } from "../feature.ts";
import { ModelError, type ModelReply, type ToolCall } from "../ports/model.ts";
import { type Change, update } from "../ports/store.ts";
import { newId } from "../support/ids.ts";
import { readTags } from "../text/tags.ts";
import { type Agent, requestOf } from "./agent.ts";
import { callModel, type Paid } from "./model-call.ts";
import { dropRefusedFiles, retryWithoutFiles } from "./refused-files.ts";
import { messagesOf } from "./request.ts";

export interface Step extends Ending {
  changes: Change[];
  goesOn: boolean;
}

/** The same after a restart, so a repeated model call writes over the same preview messages. */
export function nextAnswerSlot({ turn, history }: Run): Slot & { slot: string } {
  const entryId = `${turn.id}.${turn.modelCalls}`;
  const source = { conversationId: history.conversation.id, entryId };
  return { turnId: turn.id, route: turn.route, slot: entryId, source };
}

function problemWith({ stop, detail }: ModelReply, saidSomething: boolean): string | undefined {
  switch (stop) {
    case "length":
      return "The answer was cut off at the length limit (model.maxTokens). Ask me to go on.";
    case "window":
      return "The answer was cut off because the conversation is full. Send /compact, and ask me to go on.";
    case "refusal":
      return `The model declined to answer this${detail ? ` (${detail})` : ""}.`;
    case "malformed":
      return "The model's answer was malformed, and was discarded. Please ask again.";
    default:
      return stop === "end" && !saidSomething
        ? "The model gave an empty answer. Please ask again."
        : undefined;
  }
}

/** Words ahead of a note or a rename are the answer. Ahead of other tools they only announce one. */
function hasAnswered({ tools }: Agent, { entries }: History, turnId: string): boolean {
  const replies = entries.flatMap((entry) =>
    entry.kind === "assistant" && entry.turnId === turnId ? entry : [],
  );
  const last = replies.findLastIndex(({ text }) => text);
  const isBuiltIn = ({ name }: ToolCall): boolean =>
    tools.some((tool) => tool.name === name && "builtIn" in tool);
  return last >= 0 && replies.slice(last).every(({ calls }) => calls.every(isBuiltIn));
}

/** Asks the model, and asks again where the request itself can be mended. */
async function ask(
  core: Core,
  run: Run,
  agent: Agent,
  history: History,
  answer?: Answer,
): Promise<Paid> {
  const send = async (): Promise<Paid> => {
    const request = requestOf(agent, await messagesOf(core, history));
    return callModel(core, run.turn.route.person, run.signal, request, answer);
  };
  for (let compacted = false; ; ) {
    try {
      return await send();
    } catch (error) {
      if (!(error instanceof ModelError)) throw error;
      if (error.kind === "attachment") {
        if (await dropRefusedFiles(core, run, history, agent.model, error.message)) continue;
      }
      if (error.kind === "too-long" && agent.chain.length === 0 && !compacted) {
        compacted = true;
        if (await compactNow(core, run, agent)) continue;
      }
      return retryWithoutFiles(core, run, history, error, send);
    }
  }
}

export async function modelStep(
  core: Core,
  run: Run,
  agent: Agent,
  history: History,
): Promise<Step> {
  const { turn } = run;
  const budget = core.config().tools.maxModelCalls;
  if (turn.modelCalls >= budget) {
    const problem = `I stopped after ${budget} model calls, the most for one turn (tools.maxModelCalls).`;
    return { text: "", problem, changes: [], goesOn: false };
  }
  const slot = nextAnswerSlot(run);
  const isTop = agent.chain.length === 0;
  const answer = isTop && !history.conversation.job ? new Answer(core, slot) : undefined;
  const entryId = isTop ? slot.slot : newId();
  const saidBefore = hasAnswered(agent, history, turn.id);
  try {
    const { reply, charge } = await ask(core, run, agent, history, answer);
    const { calls, stop, usage, raw } = reply;
    const { text } = readTags(reply.text);
    turn.modelCalls += 1;
    const changes = [
      ...history.append(turn.id, { kind: "assistant", text, calls, stop, usage, raw }, entryId),
      ...((await answer?.finish(reply.text)) ?? []),
      update("turns", turn.id, { modelCalls: turn.modelCalls }),
      charge,
    ];
    // A job may have nothing to say.
    const problem = problemWith(reply, text.trim() !== "" || saidBefore || (isTop && !answer));
    return { text, problem, changes, goesOn: calls.length > 0 || stop === "pause" };
  } catch (error) {
    core.signal.throwIfAborted();
    if (!(error instanceof ModelError) && !run.signal.aborted) throw error;
    // What the person has already seen of the answer stays, in the chat and in the history.
    const partial = answer?.partial ?? "";
    const { text } = readTags(partial);
    const entry = text
      ? history.append(turn.id, { kind: "assistant", text, calls: [], stop: "end" }, entryId)
      : [];
    const problem = core.redact(reasonOf(run.signal.aborted ? run.signal.reason : error));
    return {
      text,
      problem,
      changes: [...entry, ...((await answer?.finish(partial)) ?? [])],
      goesOn: false,
    };
  } finally {
    await answer?.close();
  }
}
