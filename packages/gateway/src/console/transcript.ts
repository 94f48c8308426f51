/** One conversation's history, a page at a time. */
import {
  type Conversation,
  type Entry,
  isTooDense,
  type StoreReader,
  shorten,
  stateOf,
  titleOf,
} from "@forkline/core";
import type { ConversationView, EntryView, TranscriptView } from "./views.ts";

const PAGE = 60;
const LONGEST_TOOL_TEXT = 4000;

export function conversationView(conversation: Conversation): ConversationView {
  const { id, kind, activeAt } = conversation;
  return { id, kind, state: stateOf(conversation), activeAt, title: titleOf(conversation) };
}

function detailsOf(entry: Entry): Partial<EntryView> {
  switch (entry.kind) {
    case "user": {
      const files = entry.blocks.flatMap((block) => (block.type === "file" ? block.name : []));
      return { speaker: entry.speaker, files };
    }
    case "assistant":
      return {
        literal: isTooDense(entry.text),
        calls: entry.calls.map(({ name, input }) => ({
          name,
          input: shorten(JSON.stringify(input ?? {}, null, 2), LONGEST_TOOL_TEXT),
        })),
      };
    case "result":
      return { text: shorten(entry.text, LONGEST_TOOL_TEXT), isError: entry.isError };
    case "marker":
      return { continuesIn: entry.continuesIn };
    case "compaction":
      return { literal: isTooDense(entry.text) };
  }
}

/** The entries that lead to `last`, which is the head unless it is given. */
export async function transcript(
  store: StoreReader,
  conversationId: string,
  last?: string,
): Promise<TranscriptView | undefined> {
  const conversation = await store.get("conversations", conversationId);
  if (!conversation) return undefined;
  const entries: EntryView[] = [];
  let earlier = last ?? conversation.head;
  while (earlier && entries.length < PAGE) {
    const entry: Entry | undefined = await store.get("entries", earlier);
    if (!entry) return undefined;
    const { id, kind, text, at } = entry;
    const inherited = entry.conversationId !== conversationId;
    entries.unshift({ id, kind, text, at, inherited, ...detailsOf(entry) });
    earlier = entry.parentId;
  }
  return { conversation: conversationView(conversation), entries, earlier };
}
