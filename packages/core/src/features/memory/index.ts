/** What the assistant can recall beyond one conversation: notes on a person or a group, and past talk. */
import type { Feature } from "../../kernel/feature.ts";
import { joinNotes } from "./note-rows.ts";
import { notesForTurn, notesTool } from "./notes.ts";
import { searchTool } from "./search.ts";

export const memory: Feature = {
  name: "memory",
  tools: [notesTool, searchTool],
  beforeTurn: notesForTurn,
  mergeProfiles: joinNotes,
};
