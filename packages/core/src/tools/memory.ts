/** What the assistant can recall beyond one conversation: notes on a person, and past talk. */

import { titleOf } from "../conversations/create.ts";
import { type BuiltInTool, type Feature, toolError } from "../feature.ts";
import { expect, put } from "../ports/store.ts";
import { personScope } from "../records/route.ts";
import { digest } from "../support/ids.ts";
import { localDay } from "../support/time.ts";
import { oneLine } from "../support/words.ts";

const MOST_NOTES = 100;
const LONGEST_NOTE = 500;
const MOST_HITS = 8;

const numbered = (notes: string[]): string =>
  notes.map((note, index) => `${index + 1}. ${note}`).join("\n");

const notesTool: BuiltInTool<{
  action: "add" | "remove" | "list";
  text?: string;
  number?: number;
}> = {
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
  async run(core, { action, text = "", number = 0 }, { turn }) {
    const { place, person } = turn.route;
    if (place.chatType !== "direct")
      return toolError("Notes are private, so they cannot be used in a group.");
    const before = (await core.store.get("profiles", person.id))?.notes;
    const notes = [...(before ?? [])];
    if (action === "add") {
      if (!text.trim() || text.length > LONGEST_NOTE)
        return toolError(`Give a text of 1 to ${LONGEST_NOTE} characters.`);
      if (notes.length >= MOST_NOTES)
        return toolError(`There are ${MOST_NOTES} notes already. Remove one first.`);
      notes.push(oneLine(text, LONGEST_NOTE));
    } else if (action === "remove") {
      if (!notes[number - 1]) return toolError(`Give the number of a note:\n${numbered(notes)}`);
      notes.splice(number - 1, 1);
    }
    return {
      text: numbered(notes) || "There are no notes.",
      changes: [
        expect("profiles", person.id, { notes: before }),
        put("profiles", { id: person.id, notes }),
      ],
    };
  },
};

/** The stretch of a long text around the first word that was searched for. */
function excerpt(text: string, query: string): string {
  const word = /[\p{L}\p{N}]+/u.exec(query)?.[0] ?? "";
  const start = Math.max(0, text.toLowerCase().indexOf(word.toLowerCase()) - 150);
  return (
    (start > 0 ? "…" : "") +
    oneLine(text.slice(start, start + 2000).replace(/^[\uDC00-\uDFFF]/, ""), 500)
  );
}

const searchTool: BuiltInTool<{ query: string }> = {
  name: "search_history",
  description:
    "Search this person's past conversations (in a group: this group's) for messages with all the given words.",
  inputSchema: { type: "object", properties: { query: { type: "string" } }, required: ["query"] },
  async run(core, { query }, { turn, history }) {
    const lines: string[] = [];
    const { scope } = history.conversation;
    const { place, person } = turn.route;
    const profile =
      place.chatType === "direct" ? await core.store.get("profiles", person.id) : undefined;
    const scopes = [scope, ...(profile?.formerIds ?? []).map(personScope)];
    const hits = await Promise.all(
      scopes.map((each) => core.store.search(each, query, 5 * MOST_HITS)),
    );
    for (const entry of hits.flat()) {
      const conversation = await core.store.get("conversations", entry.conversationId);
      // The index has the scope that a message was written in, which may be another person's by now.
      if (conversation?.scope !== scope) continue;
      if (conversation.state === "discarded" || entry.turnId === turn.id) continue;
      const speaker = entry.kind === "user" ? entry.speaker : "You";
      const day = localDay(entry.at, core.config().timezone);
      lines.push(
        `${day}, in "${titleOf(conversation)}", ${speaker}: ${excerpt(entry.text, query)}`,
      );
    }
    return { text: lines.slice(0, MOST_HITS).join("\n") || "Nothing was found." };
  },
};

export const memory: Feature = {
  tools: [notesTool, searchTool],
  async beforeTurn(core, { entries }, { route }) {
    if (route.place.chatType !== "direct") return {};
    const notes = (await core.store.get("profiles", route.person.id))?.notes;
    if (!notes) return {};
    // The notes are repeated only where the context does not hold them as they are now.
    const mark = digest(notes);
    const shown = entries.flatMap((entry) => (entry.kind === "user" && entry.notes) || []).at(-1);
    if (shown === mark || (!shown && notes.length === 0)) return {};
    return {
      preface: [`Your notes on this person:\n${numbered(notes) || "(none)"}`],
      marks: { notes: mark },
    };
  },
};
