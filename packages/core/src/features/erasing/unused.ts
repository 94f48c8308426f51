/** The changes that remove conversations which have not been used since a time. */
import {
  allBut,
  allRows,
  expectUnused,
  fileIdsIn,
  type Reads,
  type Removal,
  rewrite,
  unbind,
  uploadIdsOf,
} from "../../erasing/rows.ts";
import type { Change } from "../../kernel/events.ts";
import { expectCount, remove, removeFile, take } from "../../ports/changes.ts";
import { type Conversation, parentIdOf, stateOf } from "../../records/conversations.ts";

/** What is needed of an entry to walk up its tree. */
interface Node {
  parentId?: string;
  conversationId: string;
  fileIds: string[];
}

interface Survey {
  /** By id. */
  unused: Map<string, Conversation>;
  inUse: Conversation[];
  entries: Map<string, Node>;
  /** The entries that lie on the path of a conversation in use. */
  needed: Set<string>;
}

/** What ties a conversation into its tree and its place. */
const KEPT_OF_CONVERSATION = [
  ...["id", "scope", "kind", "state", "at", "activeAt", "origin", "chatHome"],
  ...["fork", "bindingKey", "model", "thread", "refusedFiles"],
];

function* upFrom(entries: Survey["entries"], head: string | undefined): Generator<string> {
  for (let id = head; id && entries.has(id); id = entries.get(id)?.parentId) yield id;
}

async function survey(ctx: Reads, before: number): Promise<Survey> {
  const work = [...(await ctx.store.find("queue", {})), ...(await ctx.store.find("turns", {}))];
  const busy = new Set(work.map(({ conversationId }) => conversationId));
  const found: Survey = { unused: new Map(), inUse: [], entries: new Map(), needed: new Set() };
  for await (const row of allRows(ctx, "conversations")) {
    const caller = row.kind === "worker" ? row.origin?.conversationId : undefined;
    const isAtWork = busy.has(caller ?? row.id) || stateOf(row) === "open";
    if (isAtWork || row.activeAt >= before) found.inUse.push(row);
    else found.unused.set(row.id, row);
  }
  if (found.unused.size === 0) return found;
  for await (const entry of allRows(ctx, "entries")) {
    const { id, parentId, conversationId } = entry;
    found.entries.set(id, { parentId, conversationId, fileIds: fileIdsIn(entry) });
  }
  // An entry that an edit has replaced lies on no head's path, and stays with its conversation.
  const written = [...found.entries].filter(([, node]) => !found.unused.has(node.conversationId));
  for (const head of [...found.inUse.map(({ head }) => head), ...written.map(([id]) => id)]) {
    for (const id of upFrom(found.entries, head)) {
      if (found.needed.has(id)) break;
      found.needed.add(id);
    }
  }
  return found;
}

/** The unused conversations whose rows stay, because something that stays names them. */
function stillNamed({ unused, inUse, entries, needed }: Survey, byUpdates: string[]): Set<string> {
  const namedBy = (row: Conversation): (string | undefined)[] => [
    row.origin?.conversationId,
    parentIdOf(row),
    "chatHome" in row ? row.chatHome : undefined,
  ];
  const named = new Set([
    ...byUpdates,
    ...inUse.flatMap(namedBy),
    ...[...needed].map((id) => entries.get(id)?.conversationId),
  ]);
  const kept = new Set<string>();
  for (const id of named) {
    const row = unused.get(id ?? "");
    if (!row) continue;
    kept.add(row.id);
    for (const next of namedBy(row)) named.add(next);
  }
  return kept;
}

/** Cuts a conversation back to the last entry that a fork in use has of it. */
function cutBack({ entries, needed }: Survey, row: Conversation): Change[] {
  const head = [...upFrom(entries, row.head)].find((id) => needed.has(id));
  if (head !== undefined && head === row.head) return [];
  const job =
    row.kind === "background" ? { job: { ...row.job, pinged: [], sentFiles: undefined } } : {};
  const fields = { ...allBut(row, KEPT_OF_CONVERSATION), ...job, head, settled: head };
  const changes = rewrite("conversations", row, fields);
  return changes.length > 0 ? [...expectUnused(row), ...changes] : [];
}

/** Old messages go with their conversations, and so do those that never belonged to one. */
async function withoutOldMessages(
  ctx: Reads,
  { unused, needed }: Survey,
  before: number,
): Promise<Change[]> {
  const changes: Change[] = [];
  const placesInUse = new Set<string>();
  for await (const place of allRows(ctx, "places")) {
    const overheard = { overheard: undefined, overheardFiles: undefined };
    if (place.at >= before) placesInUse.add(place.id);
    else changes.push(...rewrite("places", place, overheard));
  }
  const hasExpired = (at: number, conversationId?: string, entryId = ""): boolean =>
    at < before && !needed.has(entryId) && (!conversationId || unused.has(conversationId));
  for await (const link of allRows(ctx, "links")) {
    // An overheard line may stand in a later prompt, where only its link lets a deletion find it.
    if (link.overheardAs && placesInUse.has(link.placeKey)) continue;
    if (!hasExpired(link.at, link.conversationId, link.entryId)) continue;
    // Who wrote a message stays known, so that erasing them still finds where it is quoted.
    const kept = [
      "id",
      "messageId",
      "placeKey",
      "at",
      "fromSelf",
      "personId",
      "senderId",
      "deleted",
    ];
    changes.push(...uploadIdsOf(link).map(removeFile));
    changes.push(...rewrite("links", link, { ...allBut(link, kept), text: "" }));
  }
  for await (const { id, at, state, source } of allRows(ctx, "parts")) {
    if (state !== "due" && hasExpired(at, source.conversationId)) changes.push(remove("parts", id));
  }
  for await (const { id, conversationId } of allRows(ctx, "questions")) {
    if (unused.has(conversationId)) changes.push(remove("questions", id), remove("timers", id));
  }
  return changes;
}

export async function withoutUnused(ctx: Reads, before: number): Promise<Removal> {
  const found = await survey(ctx, before);
  const { unused, inUse, entries, needed } = found;
  const changes = await withoutOldMessages(ctx, found, before);

  const pending = await ctx.store.find("updates", {});
  const expired = pending.filter(
    ({ at, conversationId, fromId }) =>
      at < before && (unused.has(conversationId) || unused.has(fromId)),
  );
  const expiredIds = new Set(expired.map(({ id }) => id));
  const waiting = pending.filter(({ id }) => !expiredIds.has(id));
  for (const id of expiredIds) changes.push(...take("updates", id));

  const fileIds = new Set(fileIdsIn(expired));
  for (const [id, node] of entries) {
    if (needed.has(id)) continue;
    changes.push(remove("entries", id));
    for (const fileId of node.fileIds) fileIds.add(fileId);
  }
  for (const id of needed)
    for (const fileId of entries.get(id)?.fileIds ?? []) fileIds.delete(fileId);

  const kept = stillNamed(
    found,
    waiting.map(({ conversationId }) => conversationId),
  );
  const removedIds = new Set([...unused.keys()].filter((id) => !kept.has(id)));
  const rows = [...unused.values()].flatMap((row) =>
    kept.has(row.id)
      ? cutBack(found, row)
      : [...expectUnused(row), remove("conversations", row.id)],
  );
  if (rows.length === 0) return { changes, fileIds: [...fileIds] };
  // A fork that is made meanwhile may need entries that are about to go.
  const noNewFork = expectCount("conversations", {}, unused.size + inUse.length);
  return {
    changes: [noNewFork, ...changes, ...rows, ...(await unbind(ctx, removedIds))],
    fileIds: [...fileIds],
  };
}
