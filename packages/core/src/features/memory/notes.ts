/** Lasting facts about a person or a group. The model reads them in that person's direct chats, or in that group. */
import { inReadingOrder } from "../../agent/model/messages.ts";
import type { Context } from "../../kernel/context.ts";
import type { TurnOpening } from "../../kernel/feature.ts";
import type { History } from "../../kernel/history.ts";
import { type BuiltInTool, toolError, toolResult } from "../../kernel/tool.ts";
import type { Turn } from "../../records/inputs.ts";
import { digest } from "../../support/ids.ts";
import { oneLine } from "../../support/strings.ts";
import { notesAt } from "./note-rows.ts";

declare module "../../records/entries.ts" {
  interface UserEntryMarks {
    /** A digest of the notes that this entry shows the model. */
    notes?: string;
  }
}

const MOST_NOTES = 100;
const LONGEST_NOTE = 500;

interface NotesInput {
  action: "add" | "remove" | "list";
  text?: string;
  number?: number;
}

const numbered = (notes: string[]): string =>
  notes.map((note, index) => `${index + 1}. ${note}`).join("\n");

export const notesTool: BuiltInTool<NotesInput> = {
  name: "notes",
  description:
    "Lasting facts about this person (in a group: the group), shown to you later. Add one `text`, or remove one by `number`.",
  inputSchema: {
    type: "object",
    properties: {
      action: { enum: ["add", "remove", "list"] },
      text: { type: "string" },
      number: { type: "integer" },
    },
    required: ["action"],
  },
  async run(ctx, { action, text = "", number = 0 }, { turn }) {
    const stored = await notesAt(ctx, turn.route);
    const notes = [...(stored.notes ?? [])];
    if (action === "add") {
      if (!text.trim() || text.length > LONGEST_NOTE) {
        return toolError(`Give a text of 1 to ${LONGEST_NOTE} characters.`);
      }
      if (notes.length >= MOST_NOTES) {
        return toolError(`There are ${MOST_NOTES} notes already. Remove one first.`);
      }
      notes.push(oneLine(text, LONGEST_NOTE));
    } else if (action === "remove") {
      if (!notes[number - 1]) return toolError(`Give the number of a note:\n${numbered(notes)}`);
      notes.splice(number - 1, 1);
    }
    return toolResult(numbered(notes) || "There are no notes.", stored.replace(notes));
  },
};

/** Shows the model the notes, unless its context already holds them as they are now. */
export async function notesForTurn(
  ctx: Context,
  { entries }: History,
  { route }: Turn,
): Promise<TurnOpening> {
  const { notes } = await notesAt(ctx, route);
  if (!notes) return {};
  const mark = digest(notes);
  const shown = inReadingOrder(entries)
    .flatMap((entry) => (entry.kind === "user" && entry.notes) || [])
    .at(-1);
  if (shown === mark || (!shown && notes.length === 0)) return {};
  const subject = route.place.chatType === "direct" ? "person" : "group";
  return {
    preface: [`Your notes on this ${subject}:\n${numbered(notes) || "(none)"}`],
    marks: { notes: mark },
  };
}
