/** Deletes one conversation at its person's wish. What a remaining branch shares of it becomes that branch's. */
import { deleteUploads } from "../../agent/model/uploads.ts";
import { newConversation } from "../../conversations/create.ts";
import { untilCommitted } from "../../erasing/erase.ts";
import {
  allBut,
  allRows,
  expectUnused,
  type Reads,
  type Removal,
  rewrite,
  unbind,
  uploadIdsOf,
} from "../../erasing/rows.ts";
import type { Context } from "../../kernel/context.ts";
import type { Change } from "../../kernel/events.ts";
import type { EffectHandler } from "../../kernel/feature.ts";
import { expectCount, insert, put, remove, removeFile, take, update } from "../../ports/changes.ts";
import { type Conversation, stateOf, titleOf } from "../../records/conversations.ts";
import type { MessageLink } from "../../records/messages.ts";
import { type Division, divide, originAfter } from "./deletion-plan.ts";

declare module "../../records/waiting.ts" {
  interface EffectKinds {
    /** `refusal` says why nothing was deleted. */
    deleteConversation: { input: { id: string }; result: { refusal?: string } };
  }
}

const KEPT_OF_LINK = ["id", "messageId", "placeKey", "at", "fromSelf", "personId", "senderId"];

async function whyNotDelete({ store }: Reads, { deleted }: Division): Promise<string | undefined> {
  const fork = [...deleted.values()].find((each) => stateOf(each) === "open");
  if (fork) return `The fork “${titleOf(fork)}” is open. Save, report or discard it first.`;
  const work = [...(await store.find("queue", {})), ...(await store.find("turns", {}))];
  const busy = work.map(({ conversationId }) => deleted.get(conversationId)).find(Boolean);
  return busy && `“${titleOf(busy)}” is being answered. Stop that, or wait until it has ended.`;
}

/** A message stays if a remaining entry holds it, also as an earlier version. */
function linkAfter(
  { deleted, entries, owners }: Division,
  link: MessageLink,
  pages: Set<string>,
): Change[] {
  const isDeleted = (id = ""): boolean => deleted.has(id);
  const hadEntry = isDeleted(entries.get(link.entryId ?? "")?.conversationId);
  const isOnlyOnPage = (link.fromSelf || !link.entryId) && pages.has(link.shownIn ?? "");
  if (!hadEntry && !isOnlyOnPage && !isDeleted(link.conversationId)) return [];
  const entryId = [...(link.versions ?? []), link.entryId].findLast((id) => owners.has(id ?? ""));
  if (entryId && entryId === link.entryId) {
    return rewrite("links", link, { conversationId: owners.get(entryId) });
  }
  if (entryId) {
    // The link has the words of the version that goes.
    const text = entries.get(entryId)?.text ?? "";
    const copy = link.copy && { ...link.copy, content: { text } };
    const words = { text, copy, editedText: undefined, textDigest: undefined };
    return rewrite("links", link, { entryId, conversationId: owners.get(entryId), ...words });
  }
  return [
    ...uploadIdsOf(link).map(removeFile),
    ...rewrite("links", link, { ...allBut(link, KEPT_OF_LINK), text: "", deleted: true }),
  ];
}

async function withoutMessages(ctx: Reads, division: Division): Promise<Change[]> {
  const { scope, deleted } = division;
  const [first] = await ctx.store.find("conversations", { scope, kind: "home" }, { limit: 1 });
  // The first conversation also shows what was said before there was one.
  const pages = new Set([...deleted.keys(), ...(deleted.has(first?.id ?? "") ? [scope] : [])]);
  const changes: Change[] = [];
  for await (const link of allRows(ctx, "links")) changes.push(...linkAfter(division, link, pages));
  for await (const { id, source } of allRows(ctx, "parts")) {
    if (deleted.has(source.conversationId ?? "")) changes.push(remove("parts", id));
  }
  for await (const { id, conversationId } of allRows(ctx, "questions")) {
    if (deleted.has(conversationId)) changes.push(remove("questions", id), remove("timers", id));
  }
  for (const { id, conversationId, fromId } of await ctx.store.find("updates", {})) {
    if (deleted.has(conversationId) || deleted.has(fromId)) changes.push(...take("updates", id));
  }
  return changes;
}

function withoutHistory(division: Division): Removal {
  const { scope, deleted, remaining, entries, owners } = division;
  const changes: Change[] = [
    expectCount("conversations", { scope }, deleted.size + remaining.length),
  ];
  const [fileIds, keptFileIds] = [new Set<string>(), new Set<string>()];
  for (const [id, entry] of entries) {
    const conversationId = owners.get(id);
    for (const fileId of entry.fileIds) (conversationId ? keptFileIds : fileIds).add(fileId);
    if (!conversationId) changes.push(remove("entries", id));
    else if (conversationId !== entry.conversationId) {
      changes.push(update("entries", id, { conversationId }));
    }
  }
  for (const row of remaining) {
    const lostChatHome = "chatHome" in row && deleted.has(row.chatHome ?? "");
    const fields = {
      origin: originAfter(division, row),
      ...(lostChatHome && { chatHome: undefined }),
    };
    changes.push(...rewrite("conversations", row, fields));
  }
  for (const row of deleted.values())
    changes.push(...expectUnused(row), remove("conversations", row.id));
  return { changes, fileIds: [...fileIds].filter((id) => !keptFileIds.has(id)) };
}

/** A person whose current conversation goes is left in an empty one, as after `/new`. */
async function withoutBindings(ctx: Context, { scope, deleted }: Division): Promise<Change[]> {
  const changes = await unbind(ctx, new Set(deleted.keys()));
  const binding = await ctx.store.get("bindings", scope);
  if (!binding || !deleted.has(binding.home)) return changes;
  const home: Conversation = { ...newConversation(ctx, scope), kind: "home" };
  const trail = binding.trail.filter((id) => !deleted.has(id));
  return [
    ...changes,
    insert("conversations", home),
    put("bindings", { id: scope, home: home.id, trail }),
  ];
}

export const deleteConversation: EffectHandler<"deleteConversation"> = {
  run: (runtime, { id }) =>
    untilCommitted(runtime, async () => {
      const conversation = await runtime.store.get("conversations", id);
      if (!conversation) return {};
      const division = await divide(runtime, conversation);
      const refusal = await whyNotDelete(runtime, division);
      if (refusal) return { refusal };
      const { changes, fileIds } = withoutHistory(division);
      await deleteUploads(runtime, fileIds);
      await runtime.commit([
        ...changes,
        ...(await withoutMessages(runtime, division)),
        ...(await withoutBindings(runtime, division)),
        ...fileIds.map(removeFile),
      ]);
      return {};
    }),
};
