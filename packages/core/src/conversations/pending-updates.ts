/** Pending updates: what a fork or job leaves for its parent's next prompt. */
import type { Context } from "../kernel/context.ts";
import type { Change } from "../kernel/events.ts";
import { expectRow, insert } from "../ports/changes.ts";
import {
  type Conversation,
  type ForkDetails,
  type PendingUpdate,
  stateOf,
  titleOf,
} from "../records/conversations.ts";
import type { Route } from "../records/route.ts";
import { newId } from "../support/ids.ts";
import { conversationById } from "./create.ts";

/** Reads the title anew, because a deletion may have cleared it while the turn ran. */
export async function leaveUpdate(
  ctx: Pick<Context, "now" | "store">,
  { id }: Conversation,
  { parentId, route }: { parentId: string; route: Route },
  text: string,
): Promise<Change[]> {
  const from = await conversationById(ctx, id);
  return [
    expectRow("conversations", id, { title: from.title }),
    insert("updates", {
      id: newId(),
      conversationId: parentId,
      fromId: id,
      fromTitle: titleOf(from),
      toChat: !route.place.threadId,
      text,
      at: ctx.now(),
    }),
  ];
}

/** Whether a history holds all of the job or fork that left an update, and so has no need of it. */
async function holdsSource(
  ctx: Context,
  { head }: Conversation,
  { fromId }: PendingUpdate,
): Promise<boolean> {
  const source = await ctx.store.get("conversations", fromId);
  // Only a failed job's update says why it failed.
  if (!head || !source?.head || stateOf(source) === "failed") return false;
  return ctx.store.isAncestor(source.head, head);
}

/** Sorts the pending updates of a fork's parent by whether the fork's history has them. */
export async function parentUpdates(
  ctx: Context,
  fork: Conversation,
  { parentId, seenUpdates }: ForkDetails,
): Promise<{ known: PendingUpdate[]; unknown: PendingUpdate[] }> {
  const known: PendingUpdate[] = [];
  const unknown: PendingUpdate[] = [];
  for (const pending of await ctx.store.find("updates", { conversationId: parentId })) {
    const isKnown = seenUpdates.includes(pending.id) || (await holdsSource(ctx, fork, pending));
    (isKnown ? known : unknown).push(pending);
  }
  return { known, unknown };
}
