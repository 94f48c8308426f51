/** Tells the model, ahead of its next turn, of edits to messages that are not answered again. */
import type { Context } from "../../kernel/context.ts";
import type { Change } from "../../kernel/events.ts";
import type { TurnOpening } from "../../kernel/feature.ts";
import type { History } from "../../kernel/history.ts";
import { expectRow, update } from "../../ports/changes.ts";
import type { Conversation } from "../../records/conversations.ts";
import type { Entry } from "../../records/entries.ts";
import type { Borrowed } from "../../records/inputs.ts";
import { quoted } from "../../support/strings.ts";
import { isUserEntry } from "./exchange.ts";

declare module "../../records/conversations.ts" {
  interface ConversationBase {
    /** The links of edited messages whose new words the model has not been told. */
    unheardEdits?: string[];
  }
}

declare module "../../records/entries.ts" {
  interface UserEntryMarks {
    /** The links of the edited messages that this entry tells of. */
    heardEdits?: string[];
  }
}

const MOST_NOTES = 20;

function setUnheard({ id, unheardEdits }: Conversation, linkIds: string[]): Change[] {
  if (!unheardEdits && linkIds.length === 0) return [];
  const newest = [...new Set(linkIds)].slice(-MOST_NOTES);
  return [
    expectRow("conversations", id, { unheardEdits }),
    update("conversations", id, { unheardEdits: newest.length > 0 ? newest : undefined }),
  ];
}

export const noteEdit = (conversation: Conversation, linkId: string): Change[] =>
  setUnheard(conversation, [...(conversation.unheardEdits ?? []), linkId]);

export async function tellOfEdits(ctx: Context, { conversation }: History): Promise<TurnOpening> {
  if (!conversation.unheardEdits) return {};
  const notes: (Borrowed & { text: string })[] = [];
  const unchanged: Change[] = [];
  for (const linkId of conversation.unheardEdits) {
    const link = await ctx.store.get("links", linkId);
    if (link?.editedText === undefined) continue;
    const { messageId, editedText } = link;
    const text = `Message ${messageId} was edited by its author, and was not answered again. It now reads:\n${quoted(editedText)}`;
    notes.push({ linkId, text });
    unchanged.push(expectRow("links", linkId, { editedText }));
  }
  return {
    preface: notes.map(({ text }) => text),
    marks: { heardEdits: notes.map(({ linkId }) => linkId) },
    borrowed: notes,
    changes: [...unchanged, ...setUnheard(conversation, [])],
  };
}

/** Notes that the removed entries held are told again, and their own messages need none. */
export function restoreNotes(conversation: Conversation, removed: Entry[]): Change[] {
  const asked = removed.filter(isUserEntry);
  const own = asked.flatMap(({ inputs = [] }) => inputs.map(({ linkId }) => linkId));
  const heard = asked.flatMap(({ heardEdits = [] }) => heardEdits);
  const unheard = [...heard, ...(conversation.unheardEdits ?? [])];
  return setUnheard(
    conversation,
    unheard.filter((linkId) => !own.includes(linkId)),
  );
}
