/** One conversation as its page shows it. Everything comes from stored rows, so any gateway can answer. */
import {
  assistantOfKey,
  bindingAt,
  type Context,
  type Conversation,
  chatKey,
  closeUnfinished,
  isMain,
  messageKey,
  type PersonAt,
  scopeOf,
  settingsOf,
  type Turn,
  withoutRefusedTurns,
} from "@forkline/core";
import { conversationView } from "../console/transcript.ts";
import { dividersOf } from "./dividers.ts";
import { answerItem, entryItems, inputItem } from "./entry-items.ts";
import { arrivingItems, linkItem } from "./link-items.ts";
import type { PageReader } from "./reader.ts";
import { type Extent, linksByEntry, type Row, readRows } from "./rows.ts";
import type { ConversationPage, Item, MessageItem } from "./views.ts";

export interface PageQuery extends Extent {
  /** Default: the conversation that the web chat is in. */
  id?: string;
  /** An entry or a message that the page has to reach back to. */
  target?: string;
}

const isMessage = (item: Item): item is MessageItem => "at" in item;

/** An entry is written when its turn begins, which can be after notices and commands that followed its message. */
function addInOrder(items: Item[], item: Item): void {
  const isLater = (other: Item): boolean =>
    item.kind === "person" && isMessage(other) && !other.entryId && other.at >= item.at;
  items.splice(items.findLastIndex((other) => !isLater(other)) + 1, 0, item);
}

async function itemsOfRows(reader: PageReader, rows: Row[], more: boolean): Promise<Item[]> {
  const entries = rows.flatMap((row) => ("entry" in row ? row.entry : []));
  const links = await linksByEntry(reader.store, entries);
  const dividers = await dividersOf(reader, entries);
  const dividersAfter = (id?: string): Item[] =>
    dividers.flatMap(({ after, item }) => (after === id ? item : []));
  const accepted = new Set(withoutRefusedTurns(entries));
  const items = more ? [] : dividersAfter();
  let above = entries[0]?.parentId;
  for (const row of rows) {
    if ("link" in row) {
      const item = await linkItem(reader, row.link);
      items.push({ ...item, branchAt: item.branchAt ?? above });
      continue;
    }
    above = row.entry.id;
    const marks = { branchAt: above, isDeclined: !accepted.has(row.entry) || undefined };
    for (const item of await entryItems(reader, row.entry, links)) {
      addInOrder(items, isMessage(item) ? { ...item, ...marks } : item);
    }
    items.push(...dividersAfter(above));
  }
  return items;
}

async function draftItems(reader: PageReader, turn: Turn | undefined, at: number): Promise<Item[]> {
  const { entryId: id, text } = turn?.draft ?? {};
  if (!id || !text?.trim()) return [];
  const links = await reader.store.find("links", { entryId: id });
  const item = await answerItem(reader, { id, text: closeUnfinished(text), at }, links);
  return [{ ...item, entryId: undefined, isDraft: true }];
}

/** A message can be read twice while it moves on. Its entry counts, or else the first sight of it. */
function withoutRepeats(items: Item[]): Item[] {
  const names = (item: Item): string[] => [item.key, (isMessage(item) && item.id) || item.key];
  const inEntries = new Set(items.filter(({ entryId }) => entryId).flatMap(names));
  const keys = new Set<string>();
  return items.flatMap((item) => {
    const isRepeat = keys.has(item.key);
    if (!item.entryId && (isRepeat || names(item).some((name) => inEntries.has(name)))) return [];
    keys.add(item.key);
    // One message is in two entries after a split was undone.
    return isRepeat ? { ...item, key: `${item.entryId} ${item.key}` } : item;
  });
}

/** The first conversation also shows what was said before there was one. */
async function pagesShown({ store, chat, conversation }: PageReader): Promise<string[]> {
  if (!chat) return [];
  const scope = scopeOf(chat);
  if (!conversation) return [scope];
  const [first] = await store.find("conversations", { scope, kind: "home" }, { limit: 1 });
  return first?.id === conversation.id ? [conversation.id, scope] : [conversation.id];
}

async function timeOf({ store, chat }: PageReader, target?: string): Promise<number> {
  const entry = target ? await store.get("entries", target) : undefined;
  const link = target && chat ? await store.get("links", messageKey(chat, target)) : undefined;
  return (entry ?? link)?.at ?? Infinity;
}

function accessOf(
  { chat, conversation, currentId }: PageReader,
  openFork: Conversation | undefined,
): ConversationPage["access"] {
  if (!chat) return "foreign";
  if (!conversation || conversation.id === currentId) return "current";
  if (openFork) return "forkIsOpen";
  return isMain(conversation) ? "switch" : "branch";
}

/** Returns undefined if there is no such conversation. `owner` is left out where the web chat is off. */
export async function conversationPage(
  ctx: Context,
  owner: PersonAt | undefined,
  query: PageQuery,
): Promise<ConversationPage | undefined> {
  const { store } = ctx;
  // A message moves from inbox to queue to entry. Reading in that order never misses it.
  const arriving = owner && (await store.find("inbox", { state: "new", chatKey: chatKey(owner) }));
  const binding = owner && (await bindingAt(ctx, owner));
  const currentId = binding?.isNew ? undefined : (binding?.fork ?? binding?.home)?.id;
  const conversationId = query.id ?? currentId ?? "";
  const queue = await store.find("queue", { conversationId });
  const [turn] = await store.find("turns", { conversationId });
  const conversation = await store.get("conversations", conversationId);
  const scope = conversation?.scope ?? (owner && !query.id ? scopeOf(owner) : undefined);
  if (scope === undefined) return undefined;

  const chat = owner && scope === scopeOf(owner) ? owner : undefined;
  const reader = { store, conversation, chat, currentId };
  const access = accessOf(reader, binding?.fork);
  const extent = { ...query, since: Math.min(query.since, await timeOf(reader, query.target)) };
  const { rows, since, more } = await readRows(
    store,
    conversation?.head,
    await pagesShown(reader),
    extent,
  );
  const items = await itemsOfRows(reader, rows, more);
  items.push(...(await draftItems(reader, turn, conversation?.activeAt ?? 0)));
  for (const input of queue) {
    if (input.kind === "message" && !input.wordless)
      items.push((await inputItem(reader, input)).item);
  }
  for (const item of access === "current" ? (arriving ?? []) : []) {
    items.push(...(await arrivingItems(reader, item)));
  }
  return {
    conversation: conversation && conversationView(conversation),
    assistant: settingsOf(ctx.config(), assistantOfKey(scope)).name,
    access,
    isBusy: turn !== undefined || queue.length > 0,
    items: withoutRepeats(items),
    since: Math.min(since, ctx.now()),
    more,
  };
}
