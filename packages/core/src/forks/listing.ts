/** The conversations that a place can move between: drawn as a tree, and found by name or number. */
import { distance } from "fastest-levenshtein";
import { canBeHome, titleOf } from "../conversations/create.ts";
import { layOutTree } from "../conversations/tree.ts";
import type { Core } from "../core.ts";
import type { Seat } from "../routing/seat.ts";
import { fenced } from "../support/words.ts";

const MOST_DRAWN = 60;
const MOST_SUGGESTED = 5;

export interface Listed {
  id: string;
  /** By age, so that a number never comes to mean another conversation. */
  number: number;
  title: string;
  prefix: string;
}

export async function listConversations(core: Core, { home }: Seat): Promise<Listed[]> {
  const all = await core.store.find("conversations", { scope: home.scope });
  if (!all.some(({ id }) => id === home.id)) all.push(home);
  const numbers = new Map(all.filter(canBeHome).map(({ id }, index) => [id, index + 1]));
  return layOutTree(all, canBeHome).map(({ conversation, prefix }) => ({
    id: conversation.id,
    number: numbers.get(conversation.id) ?? 0,
    title: titleOf(conversation),
    prefix,
  }));
}

export const labelOf = ({ number, title }: Listed): string => `${number}. ${title}`;

/** Markdown. */
export function drawTree(rows: Listed[], homeId: string): string {
  const lines = rows
    .filter(({ id, number }) => id === homeId || number > rows.length - MOST_DRAWN)
    .map((row) => `${row.prefix}${labelOf(row)}${row.id === homeId ? "  ← here" : ""}`);
  const hidden = rows.length - lines.length;
  const rest = `\n\nOlder ones are not shown (${hidden}); /switch finds them by name.`;
  return fenced(lines.join("\n")) + (hidden > 0 ? rest : "");
}

/** Those with this number or id, else with this title, else with these words in their title. */
export function matching(rows: Listed[], wanted: string): Listed[] {
  const name = wanted.toLowerCase();
  const matches = [
    rows.filter(({ id, number }) => id === wanted || String(number) === wanted),
    rows.filter(({ title }) => title.toLowerCase() === name),
    rows.filter(({ title }) => title.toLowerCase().includes(name)),
  ];
  return matches.find((found) => found.length > 0) ?? [];
}

export function nearest(rows: Listed[], wanted: string): Listed[] {
  const name = wanted.toLowerCase().slice(0, 100);
  // People type the start of a title, so the rest of it does not count.
  const gap = ({ title }: Listed): number =>
    distance(title.toLowerCase().slice(0, name.length + 2), name);
  return rows.toSorted((a, b) => gap(a) - gap(b)).slice(0, MOST_SUGGESTED);
}
