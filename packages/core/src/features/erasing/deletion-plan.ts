/** Divides a scope into what goes with a deleted conversation and what remains. */
import { allRows, fileIdsIn, type Reads } from "../../erasing/rows.ts";
import { type Conversation, isMain, parentIdOf } from "../../records/conversations.ts";
import type { Entry } from "../../records/entries.ts";

type EntryOutline = Pick<Entry, "parentId" | "conversationId"> & {
  fileIds: string[];
  /** The words of a user entry's first message. */
  text?: string;
};

export interface Division {
  scope: string;
  deleted: Map<string, Conversation>;
  /** Oldest first. */
  remaining: Conversation[];
  /** Every entry of the scope, by id. */
  entries: Map<string, EntryOutline>;
  /** For each entry that remains, the id of the conversation that has it from now on. */
  owners: Map<string, string>;
}

/** Forks, jobs, workers and earlier versions go with their parent, unless the person went on in one. */
function goesWithParent(row: Conversation, homeId: string | undefined): boolean {
  if (!isMain(row)) return true;
  return row.isTakenBack === true && row.activeAt === row.at && row.id !== homeId;
}

export async function divide(ctx: Reads, conversation: Conversation): Promise<Division> {
  const { scope } = conversation;
  const all = await ctx.store.find("conversations", { scope });
  const homeId = (await ctx.store.get("bindings", scope))?.home;
  const deleted = new Map([[conversation.id, conversation]]);
  // A resumed fork can be older than its parent, so one pass may not find them all.
  for (let found = 0; found < deleted.size; ) {
    found = deleted.size;
    for (const row of all) {
      const parentId = parentIdOf(row) ?? row.origin?.conversationId ?? "";
      if (deleted.has(parentId) && goesWithParent(row, homeId)) deleted.set(row.id, row);
    }
  }

  const ids = new Set(all.map(({ id }) => id));
  const entries: Division["entries"] = new Map();
  const owners: Division["owners"] = new Map();
  for await (const entry of allRows(ctx, "entries")) {
    const { id, parentId, conversationId } = entry;
    if (!ids.has(conversationId)) continue;
    const text = entry.kind === "user" ? (entry.inputs?.[0] ?? entry).text : undefined;
    entries.set(id, { parentId, conversationId, text, fileIds: fileIdsIn(entry) });
    if (!deleted.has(conversationId)) owners.set(id, conversationId);
  }
  const remaining = all.filter(({ id }) => !deleted.has(id));
  const walked = new Set<string>();
  for (const row of remaining) {
    for (let id = row.head; id && !walked.has(id); id = entries.get(id)?.parentId) {
      walked.add(id);
      if (!owners.has(id)) owners.set(id, row.id);
    }
  }
  return { scope, deleted, remaining, entries, owners };
}

/** A conversation whose parent goes now leaves the nearest entry of an older one, or is a root. */
export function originAfter(
  { deleted, remaining, entries, owners }: Division,
  row: Conversation,
): Conversation["origin"] {
  const { origin } = row;
  if (!origin || !deleted.has(origin.conversationId)) return origin;
  const older = new Set(remaining.slice(0, remaining.indexOf(row)).map(({ id }) => id));
  for (let entryId = origin.entryId; entryId; entryId = entries.get(entryId)?.parentId) {
    const conversationId = owners.get(entryId);
    if (conversationId && older.has(conversationId)) return { conversationId, entryId };
  }
  return undefined;
}
