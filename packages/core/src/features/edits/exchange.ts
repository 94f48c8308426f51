/** An exchange is a turn's user entries and all that follows them. It is found by its turn's id. */

import { CODE_EXECUTION } from "../../agent/assistant.ts";
import { promptMessages } from "../../conversations/prompt-messages.ts";
import type { Context } from "../../kernel/context.ts";
import type { Change } from "../../kernel/events.ts";
import type { History } from "../../kernel/history.ts";
import { expectRow } from "../../ports/changes.ts";
import { fileBlocks } from "../../records/content.ts";
import type { Entry, UserEntry } from "../../records/entries.ts";
import type { MessageInput, Turn } from "../../records/inputs.ts";
import { messageKey, placeKey, type Route } from "../../records/route.ts";
import { digest } from "../../support/ids.ts";

export interface Exchange {
  first: UserEntry;
  /** From `first` down to the head. */
  entries: Entry[];
}

export const isUserEntry = (entry: Entry): entry is UserEntry => entry.kind === "user";

/** A fork's last exchange counts only if it took place in the fork. */
export function lastExchange({ conversation, entries }: History): Exchange | undefined {
  const asked = entries.filter(isUserEntry);
  const first = asked.find(({ turnId }) => turnId === asked.at(-1)?.turnId);
  if (!first || (conversation.kind === "fork" && first.conversationId !== conversation.id)) {
    return undefined;
  }
  return { first, entries: entries.slice(entries.indexOf(first)) };
}

export interface ToolUse {
  /** The tools that have run, or may be running. */
  names: string[];
  /** Fails a commit if a further tool may have begun before it. */
  unchanged: Change[];
}

/** A call with no result may be running, unless its turn has ended or still waits for approval. */
export async function toolUse(
  { store }: Pick<Context, "store">,
  { entries }: Exchange,
  running?: Turn,
): Promise<ToolUse> {
  const names = new Set<string>();
  const unchanged: Change[] = [];
  for (const [index, entry] of entries.entries()) {
    if (entry.kind !== "assistant") continue;
    if (entry.files) names.add(CODE_EXECUTION);
    for (const call of entry.calls) {
      const result = entries
        .slice(index)
        .find((each) => each.kind === "result" && each.callId === call.id);
      if (result?.kind === "result") {
        if (!result.notRun) names.add(call.name);
      } else if (running) {
        const question = await store.get("questions", digest(entry.id, call.id));
        if (question?.state !== "open") names.add(call.name);
        else unchanged.push(expectRow("questions", question.id, { state: "open" }));
        // Calls run in order, so the later ones have not begun.
        break;
      }
    }
  }
  return { names: [...names], unchanged };
}

const QUOTE_THEN_WORDS = /^((?:> [^\n]*\n+)*> [^\n]*)\n\n(.*)$/s;

/** Reads the inputs off the blocks. Their routes were not stored, so `route` stands in. */
async function inputsOfFormat1(
  { store }: Pick<Context, "store">,
  { id, conversationId, blocks, at }: UserEntry,
  route: Route,
): Promise<MessageInput[]> {
  const texts = (from: number, to: number): string[] =>
    blocks.slice(from, to).flatMap((block) => (block.type === "text" ? block.text : []));
  const inputs: MessageInput[] = [];
  let start = 0;
  for (const { messageId, header, end } of promptMessages(blocks)) {
    const found = messageId ? await store.get("links", messageKey(route, messageId)) : undefined;
    const link = found?.entryId === id ? found : undefined;
    const [words = ""] = texts(header + 1, end);
    const [, quote, text = words] = QUOTE_THEN_WORDS.exec(words) ?? [];
    inputs.push({
      kind: "message",
      id,
      conversationId,
      at,
      route: { ...route, replyToId: route.replyToId && link?.messageId },
      from: placeKey(route),
      linkId: link?.id,
      messageId,
      text,
      quote,
      preface: texts(start, header).map((bracketed) => bracketed.slice(1, -1)),
      files: fileBlocks(blocks.slice(header, end)),
    });
    start = end;
  }
  return inputs;
}

/** The messages of these entries, as they were when they were answered. */
export async function inputsOf(
  ctx: Pick<Context, "store">,
  entries: Entry[],
  route: Route,
): Promise<MessageInput[]> {
  const inputs = entries
    .filter(isUserEntry)
    .map((entry) => entry.inputs ?? inputsOfFormat1(ctx, entry, route));
  return (await Promise.all(inputs)).flat();
}
