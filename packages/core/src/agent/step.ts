/** One model call of a turn, and the changes that store and show its reply. */
import { reasonOf } from "@forkline/sdk";
import { commandHints } from "../channels/accounts.ts";
import { AnswerStream } from "../delivery/answer-stream.ts";
import { nextAnswerSlot } from "../delivery/turn-slots.ts";
import type { Context, ModelRuntime } from "../kernel/context.ts";
import { isInternal, type LoopResult, type TurnContext } from "../kernel/turn.ts";
import { update } from "../ports/changes.ts";
import { ModelError, type ModelReply, type NamedModel, resolveModel } from "../ports/model.ts";
import type { ToolCall } from "../records/content.ts";
import { type AssistantBody, filesIn } from "../records/entries.ts";
import { newId } from "../support/ids.ts";
import { readTags } from "../text/tags.ts";
import { requestReply } from "./request-reply.ts";
import { watchForRestart } from "./restart-call.ts";
import { takeMadeFiles } from "./sandbox/made-files.ts";

export interface StepResult extends LoopResult {
  /** True if the reply has tool calls, or the model is to be called again for another reason. */
  goesOn: boolean;
}

/**
 * Whether the turn's last text counts as its answer. Text ahead of internal tools, such as a note or
 * a rename, does. Text ahead of any other tool only announces an answer. A file that was sent
 * is an answer too.
 */
function hasAnswered({ assistant, modelHistory, turn }: TurnContext): boolean {
  const { entries } = modelHistory;
  // A message that has joined the turn needs an answer of its own.
  const asked = entries.findLastIndex(({ kind }) => kind === "user");
  const sinceAsked = entries.slice(asked + 1).filter(({ turnId }) => turnId === turn.id);
  if (sinceAsked.flatMap(filesIn).some(({ isSent }) => isSent)) return true;
  const replies = sinceAsked.filter((entry) => entry.kind === "assistant");
  const last = replies.findLastIndex(({ text }) => text.trim());
  const isInternalCall = ({ name }: ToolCall): boolean =>
    assistant.tools.some((tool) => tool.name === name && isInternal(tool));
  return last >= 0 && replies.slice(last).every(({ calls }) => calls.every(isInternalCall));
}

/**
 * A provider can hide the words that a model writes ahead of a tool call. The model then ends with an
 * empty reply, taking them as said, and has to be asked once more. Call this with that reply stored.
 */
function mayHaveHiddenAnswer(context: TurnContext): boolean {
  const { modelHistory, history, ownsConversation, mayStaySilent } = context;
  const needsText =
    !mayStaySilent || (ownsConversation && context.expectsText?.(history.conversation));
  return (
    Boolean(needsText) && modelHistory.entries.at(-2)?.kind === "result" && !hasAnswered(context)
  );
}

/** Call this once the reply is in the history. */
function problemWith(ctx: Context, context: TurnContext, reply: ModelReply): string | undefined {
  switch (reply.stop) {
    case "length":
      return "The answer was cut off at the length limit (model.maxTokens). Ask me to go on.";
    case "window": {
      const compact = commandHints(ctx, context.turn.route)("compact");
      return `The answer was cut off because the conversation is full. Send ${compact}, and ask me to go on.`;
    }
    case "refusal":
      return `The model declined to answer this${reply.detail ? ` (${reply.detail})` : ""}. I leave it out of the conversation from now on.`;
    case "malformed":
      return "The model's answer was malformed, and was discarded. Please ask again.";
    case "end":
      return context.mayStaySilent || hasAnswered(context)
        ? undefined
        : "The model gave an empty answer. Please ask again.";
    default:
      return undefined;
  }
}

export async function modelStep(runtime: ModelRuntime, context: TurnContext): Promise<StepResult> {
  const { turn, modelHistory, assistant, signal, shownText } = context;
  const budget = runtime.config().tools.maxModelCalls;
  if (turn.modelCalls >= budget) {
    const problem = `I stopped after ${budget} model calls, the most for one turn (tools.maxModelCalls).`;
    return { text: "", problem, changes: [], goesOn: false };
  }
  const slot = nextAnswerSlot(turn);
  const stream = context.showsAnswers ? new AnswerStream(runtime, slot, shownText) : undefined;
  const entryId = context.ownsConversation ? slot.slot : newId();
  let answering = resolveModel(runtime, assistant.model);
  const onAttempt = (model: NamedModel): void => {
    answering = model;
  };
  const append = (body: Omit<AssistantBody, "kind">): StepResult["changes"] => {
    const { provider, standIn: model = answering.name } = answering.provider;
    const fallback = answering.name !== assistant.model && { fallbackFor: assistant.model };
    const entry = { kind: "assistant", ...body, provider, model, ...fallback } as const;
    return modelHistory.append(turn.id, entry, entryId);
  };
  const restart = watchForRestart(runtime, context, stream);
  try {
    const call = { ...context, signal: AbortSignal.any([signal, restart.signal]) };
    const { reply, charge } = await requestReply(runtime, call, { stream, onAttempt });
    const { calls, stop, usage, contextTokens, foundUrls, madeFileIds = [], raw } = reply;
    const { provider } = answering;
    const made = await takeMadeFiles(runtime, context, { provider, madeFileIds, entryId });
    const shown = shownText?.(reply.text, true) ?? reply.text;
    const { text } = readTags(shown);
    turn.modelCalls += 1;
    const changes = [
      ...append({ text, calls, stop, usage, contextTokens, foundUrls, files: made.files, raw }),
      ...((await stream?.finish(shown)) ?? []),
      ...made.changes,
      update("turns", turn.id, { modelCalls: turn.modelCalls }),
      charge,
    ];
    const choseSilence = context.mayStaySilent && shown !== reply.text;
    const asksAgain = stop === "end" && !choseSilence && mayHaveHiddenAnswer(context);
    const goesOn = calls.length > 0 || stop === "pause" || asksAgain;
    return { text, problem: problemWith(runtime, context, reply), changes, goesOn };
  } catch (error) {
    runtime.signal.throwIfAborted();
    if (restart.signal.aborted && !signal.aborted) return { text: "", changes: [], goesOn: true };
    if (!(error instanceof ModelError) && !signal.aborted) throw error;
    // What the person has already seen of the answer stays, in the chat and in the history.
    const partial = stream?.partial ?? "";
    const { text } = readTags(partial);
    const changes = [
      ...(text ? append({ text, calls: [], stop: "end" }) : []),
      ...((await stream?.finish(partial)) ?? []),
    ];
    const problem = runtime.redact(reasonOf(signal.aborted ? signal.reason : error));
    return { text, problem, changes, goesOn: false };
  } finally {
    restart.stop();
    await stream?.close();
  }
}
