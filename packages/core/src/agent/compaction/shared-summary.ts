/**
 * A conversation and its forks have the same start, so one summary of it serves them all. Without
 * this, every run of a routine in a long chat would pay for the same summary again.
 */
import { plainLine } from "../../conversations/transcript.ts";
import { withLease } from "../../kernel/commit.ts";
import type { ModelRuntime } from "../../kernel/context.ts";
import type { History } from "../../kernel/history.ts";
import { update } from "../../ports/changes.ts";
import { parentIdOf } from "../../records/conversations.ts";
import type { Entry } from "../../records/entries.ts";
import { digest } from "../../support/ids.ts";
import { inReadingOrder } from "../model/messages.ts";
import { type CompactionCut, estimateTokens } from "./measure.ts";

declare module "../../records/conversations.ts" {
  interface ConversationBase {
    /** The latest summary of this conversation's start, by it or by one of its forks. */
    sharedSummary?: { text: string; keepDepth: number; replacedDigest: string };
  }
}

export interface Summary {
  text: string;
  cut: CompactionCut;
}

const digestOf = (entries: Entry[]): string => digest(entries.map(plainLine));

async function findShared(
  { store }: ModelRuntime,
  holderId: string,
  { entries }: History,
  mostKept: number,
): Promise<Summary | undefined> {
  const shared = (await store.get("conversations", holderId))?.sharedSummary;
  if (!shared) return undefined;
  const { text, keepDepth, replacedDigest } = shared;
  const ordered = inReadingOrder(entries);
  const index = ordered.findIndex(({ kind, depth }) => kind === "user" && depth === keepDepth);
  if (index <= 0 || estimateTokens(ordered.slice(index)) > mostKept) return undefined;
  const replaced = ordered.slice(0, index);
  return digestOf(replaced) === replacedDigest ? { text, cut: { replaced, keepDepth } } : undefined;
}

/**
 * Returns a summary that was written before, if it leaves no more than `mostKept` tokens word for
 * word. Otherwise calls `write` for `cut`, and keeps the result. Forks that ask at once take turns.
 */
export function withSharedSummary(
  runtime: ModelRuntime,
  { history, cut, signal }: { history: History; cut: CompactionCut; signal: AbortSignal },
  mostKept: number,
  write: () => Promise<string>,
): Promise<Summary> {
  const holderId = parentIdOf(history.conversation) ?? history.conversation.id;
  return withLease({ ...runtime, signal }, `summary ${holderId}`, async () => {
    const found = await findShared(runtime, holderId, history, mostKept);
    if (found) return found;
    const text = await write();
    const sharedSummary = {
      text,
      keepDepth: cut.keepDepth,
      replacedDigest: digestOf(cut.replaced),
    };
    await runtime.commit([update("conversations", holderId, { sharedSummary })], {
      repeatable: true,
    });
    return { text, cut };
  });
}
