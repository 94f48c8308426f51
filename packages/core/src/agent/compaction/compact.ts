/** Replaces the start of a context with a summary. The summary is one more entry; nothing is deleted. */
import { capabilitiesAt } from "../../channels/accounts.ts";
import { type MessageSlot, notice } from "../../delivery/compose.ts";
import type { ModelRuntime } from "../../kernel/context.ts";
import type { Change } from "../../kernel/events.ts";
import type { History } from "../../kernel/history.ts";
import type { Assistant, TurnContext } from "../../kernel/turn.ts";
import { ModelError } from "../../ports/model.ts";
import { formatCount } from "../../support/strings.ts";
import { type Caller, callerOf } from "../model/call.ts";
import { inReadingOrder } from "../model/messages.ts";
import {
  type CompactionCut,
  compactionThreshold,
  contextTokens,
  estimateTokens,
  planCut,
  textTokens,
  tokenScale,
} from "./measure.ts";
import { type Summary, withSharedSummary } from "./shared-summary.ts";
import { summarise, whyNoSummary } from "./summary.ts";

const PURPOSE =
  "this conversation so that the assistant can carry on from the summary alone. Keep facts, names, decisions, preferences, open tasks and the results of tools.";

export const COMPACTION_SLOT = "compaction";

export interface CompactionRequest {
  history: History;
  assistant: Assistant;
  caller: Caller;
  cut: CompactionCut;
  threshold: number;
  /** The turn that the summary belongs to, and where its notice goes. */
  slot: MessageSlot;
  notify: boolean;
  focus?: string;
  /** True if a summary by a fork of the same history may be used in place of `cut`. */
  mayShare?: boolean;
}

async function summaryFor(
  runtime: ModelRuntime,
  request: CompactionRequest,
  scale: number,
): Promise<Summary> {
  const { history, cut, threshold, focus } = request;
  // A person may be waiting for a shared summary, so it never queues behind background work.
  const caller = { ...request.caller, isBackground: false };
  const write = async (): Promise<string> => {
    const purpose = focus ? `${PURPOSE} Focus on: ${focus}` : PURPOSE;
    const text = await summarise(runtime, caller, purpose, cut.replaced);
    if (textTokens(text) < estimateTokens(cut.replaced)) return text;
    throw new ModelError("rejected", "The summary was no shorter than what it would replace.");
  };
  if (!request.mayShare) return { text: await write(), cut };
  const mostKept = Math.max(
    threshold / 2 / scale,
    estimateTokens(inReadingOrder(history.entries).slice(cut.replaced.length)),
  );
  return withSharedSummary(runtime, { history, cut, signal: caller.signal }, mostKept, write);
}

export async function compact(
  runtime: ModelRuntime,
  request: CompactionRequest,
): Promise<{ hasShrunk: boolean; changes: Change[] }> {
  const { history, assistant, caller, threshold, slot, notify } = request;
  const before = contextTokens(history.entries);
  const scale = tokenScale(history.entries, assistant);
  const tell = async (text: string): Promise<Change[]> =>
    notify ? notice(runtime, slot, text) : [];
  const afterSomeGrowth = (): number =>
    estimateTokens(inReadingOrder(history.entries)) + threshold / 8;
  // Where a message cannot be edited, only the result is announced.
  if (capabilitiesAt(runtime, slot.route).edit) {
    await runtime.commit(await tell("Compacting the conversation…"));
  }

  let summary: Summary;
  try {
    summary = await summaryFor(runtime, request, scale);
  } catch (error) {
    const reason = whyNoSummary(runtime, error, caller.signal);
    const putOff = caller.signal.aborted ? [] : [history.set({ compactAfter: afterSomeGrowth() })];
    const told = await tell(`Could not compact the conversation. ${reason}`);
    return { hasShrunk: false, changes: [...putOff, ...told] };
  }
  const { text, cut } = summary;
  // Estimates can add up to more than the whole context, as they do for small images.
  const mostScale = before / Math.max(1, estimateTokens(inReadingOrder(history.entries)));
  const freed = estimateTokens(cut.replaced) * Math.min(scale, mostScale) - textTokens(text);
  const tokens = Math.round(before - freed);
  const sizes = `${formatCount(before)} → ${formatCount(tokens)}`;
  const changes = [
    ...history.append(slot.turnId, { kind: "compaction", text, keepDepth: cut.keepDepth, tokens }),
    history.set({ compactAfter: tokens > 0.75 * threshold ? afterSomeGrowth() : undefined }),
    ...(await tell(`Compacted the conversation (${sizes} tokens).`)),
  ];
  return { hasShrunk: true, changes };
}

/** Keeps the turns that fit into a quarter of `size`. Returns true if the context shrank. */
async function compactInTurn(
  runtime: ModelRuntime,
  context: TurnContext,
  threshold: number,
  size: number,
): Promise<boolean> {
  const { turn, history, assistant, showsStatus, mayStaySilent } = context;
  const cut = planCut(history.entries, size / 4 / tokenScale(history.entries, assistant));
  if (!cut) return false;
  const { hasShrunk, changes } = await compact(runtime, {
    history,
    assistant,
    caller: callerOf(context),
    cut,
    threshold,
    slot: { turnId: turn.id, route: turn.route, slot: COMPACTION_SLOT },
    notify: showsStatus && !mayStaySilent && runtime.config().compaction.notify,
    mayShare: size === threshold,
  });
  await runtime.commit(changes);
  return hasShrunk;
}

/** Compacts before a turn whose context has passed the threshold. */
export async function compactIfLarge(runtime: ModelRuntime, turn: TurnContext): Promise<void> {
  const { entries, conversation } = turn.history;
  const tokens = contextTokens(entries);
  const threshold = await compactionThreshold(runtime, turn.assistant.model, tokens);
  if (tokens <= threshold) return;
  if (estimateTokens(inReadingOrder(entries)) < (conversation.compactAfter ?? 0)) return;
  await compactInTurn(runtime, turn, threshold, threshold);
}

/** Compacts after the provider has said that the prompt is too long. Returns true if it shrank. */
export async function compactNow(runtime: ModelRuntime, turn: TurnContext): Promise<boolean> {
  const threshold = await compactionThreshold(runtime, turn.assistant.model);
  // The refusal shows that the context is too large now, even if the estimate is below the threshold.
  const size = Math.min(threshold, contextTokens(turn.history.entries));
  return compactInTurn(runtime, turn, threshold, size);
}
