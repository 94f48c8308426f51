/** Lasting facts about a person, which the model reads in that person's direct chats. */
import { inReadingOrder } from "../../agent/model/messages.ts";
import type { Context } from "../../kernel/context.ts";
import type { TurnOpening } from "../../kernel/feature.ts";
import type { History } from "../../kernel/history.ts";
import { type BuiltInTool, toolError, toolResult } from "../../kernel/tool.ts";
import { expectRow, put } from "../../ports/changes.ts";
import type { Turn } from "../../records/inputs.ts";
import type { Profile } from "../../records/people.ts";
import { digest } from "../../support/ids.ts";
import { oneLine } from "../../support/strings.ts";

declare module "../../records/people.ts" {
  interface Profile {
    notes?: string[];
  }
}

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
    "Lasting facts about this person, shown to you in all their direct chats. Add one `text`, or remove one by `number`.",
  inputSchema: {
    type: "object",
    properties: {
      action: { enum: ["add", "remove", "list"] },
      text: { type: "string" },
      number: { type: "integer" },
    },
    required: ["action"],
  },
  async run({ store }, { action, text = "", number = 0 }, { turn }) {
    const { place, person } = turn.route;
    if (place.chatType !== "direct") {
      return toolError("Notes are private, so they cannot be used in a group.");
    }
    const before = (await store.get("profiles", person.id))?.notes;
    const notes = [...(before ?? [])];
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
    return toolResult(numbered(notes) || "There are no notes.", [
      expectRow("profiles", person.id, { notes: before }),
      put("profiles", { id: person.id, notes }),
    ]);
  },
};

/** Shows the model the notes, unless its context already holds them as they are now. */
export async function notesForTurn(
  { store }: Context,
  { entries }: History,
  { route }: Turn,
): Promise<TurnOpening> {
  if (route.place.chatType !== "direct") return {};
  const notes = (await store.get("profiles", route.person.id))?.notes;
  if (!notes) return {};
  const mark = digest(notes);
  const shown = inReadingOrder(entries)
    .flatMap((entry) => (entry.kind === "user" && entry.notes) || [])
    .at(-1);
  if (shown === mark || (!shown && notes.length === 0)) return {};
  return {
    preface: [`Your notes on this person:\n${numbered(notes) || "(none)"}`],
    marks: { notes: mark },
  };
}

export function joinNotes(kept: Profile, merged: Profile): Partial<Profile> {
  const notes = [...(kept.notes ?? []), ...(merged.notes ?? [])];
  return notes.length > 0 ? { notes } : {};
}
