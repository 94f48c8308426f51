/** The conversations that a place can move between: drawn as a tree, and found by name or number. */
import { distance } from "fastest-levenshtein";
import { conversationById } from "../../conversations/create.ts";
import { layOutTree } from "../../conversations/tree.ts";
import type { Context } from "../../kernel/context.ts";
import { type Conversation, isMain, MAIN_KINDS, titleOf } from "../../records/conversations.ts";
import { fenced } from "../../support/strings.ts";

const MOST_DRAWN = 60;
const MOST_SUGGESTED = 5;

export interface ListedConversation {
  id: string;
  /** Given by age, so that a number never comes to mean another conversation. */
  number: number;
  title: string;
  prefix: string;
}

/** Adds the jobs and forks that these conversations came from, each ahead of its descendants. */
async function withAncestors(ctx: Context, mains: Conversation[]): Promise<Conversation[]> {
  const found = new Map<string, Conversation>();
  const add = async (conversation: Conversation): Promise<void> => {
    const parentId = conversation.origin?.conversationId;
    if (parentId && !found.has(parentId)) await add(await conversationById(ctx, parentId));
    found.set(conversation.id, conversation);
  };
  for (const conversation of mains) await add(conversation);
  return [...found.values()];
}

/** Reads no job's run unless a branch came from it: a routine leaves thousands of those. */
export async function listConversations(
  ctx: Context,
  home: Conversation,
): Promise<ListedConversation[]> {
  const mains = await ctx.store.find("conversations", { scope: home.scope, kind: MAIN_KINDS });
  if (!mains.some(({ id }) => id === home.id)) mains.push(home);
  const numbers = new Map(mains.map(({ id }, index) => [id, index + 1]));
  return layOutTree(await withAncestors(ctx, mains), isMain).map(({ conversation, prefix }) => ({
    id: conversation.id,
    number: numbers.get(conversation.id) ?? 0,
    title: titleOf(conversation),
    prefix,
  }));
}

export const labelOf = ({ number, title }: ListedConversation): string => `${number}. ${title}`;

/** Returns Markdown. */
export function drawTree(rows: ListedConversation[], homeId: string, switchHint: string): string {
  const lines = rows
    .filter(({ id, number }) => id === homeId || number > rows.length - MOST_DRAWN)
    .map((row) => `${row.prefix}${labelOf(row)}${row.id === homeId ? "  ← here" : ""}`);
  const hidden = rows.length - lines.length;
  const rest = `\n\nOlder ones are not shown (${hidden}); ${switchHint} finds them by name.`;
  return fenced(lines.join("\n")) + (hidden > 0 ? rest : "");
}

/** The rows with this number or id, else with this title, else with these words in their title. */
export function matching(rows: ListedConversation[], wanted: string): ListedConversation[] {
  const name = wanted.toLowerCase();
  const matches = [
    rows.filter(({ id, number }) => id === wanted || String(number) === wanted),
    rows.filter(({ title }) => title.toLowerCase() === name),
    rows.filter(({ title }) => title.toLowerCase().includes(name)),
  ];
  return matches.find((found) => found.length > 0) ?? [];
}

export function nearest(rows: ListedConversation[], wanted: string): ListedConversation[] {
  const name = wanted.toLowerCase().slice(0, 100);
  // People type the start of a title, so the rest of it does not count.
  const gap = ({ title }: ListedConversation): number =>
    distance(title.toLowerCase().slice(0, name.length + 2), name);
  return rows.toSorted((a, b) => gap(a) - gap(b)).slice(0, MOST_SUGGESTED);
}
