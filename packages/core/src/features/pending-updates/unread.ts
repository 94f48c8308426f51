/** When an exchange is taken back, the updates that it had read are pending again. */
import type { Context } from "../../kernel/context.ts";
import type { Change } from "../../kernel/events.ts";
import type { TurnContext } from "../../kernel/turn.ts";
import { put, take, update } from "../../ports/changes.ts";
import type { Conversation, Fork, PendingUpdate } from "../../records/conversations.ts";
import type { Entry } from "../../records/entries.ts";
import { newId } from "../../support/ids.ts";

declare module "../../records/entries.ts" {
  interface UserEntryMarks {
    /** The updates that left their table for this entry. */
    takenUpdates?: PendingUpdate[];
    /** In a fork: the ids of the parent's updates that this entry holds. */
    seenUpdates?: string[];
  }
}

declare module "../../records/conversations.ts" {
  interface PendingUpdate {
    /** True if the update was part of a prompt that the model refused. */
    wasRefused?: boolean;
  }
}

/** What takes the place of entries that the fork had reported is still to be reported. */
function unreadInFork({ id, fork }: Fork, removed: Entry[]): Change {
  const ids = removed.flatMap((entry) => (entry.kind === "user" && entry.seenUpdates) || []);
  const seenUpdates = fork.seenUpdates.filter((seen) => !ids.includes(seen));
  const reportedDepth = Math.min(fork.reportedDepth ?? -1, (removed[0]?.depth ?? 0) - 1);
  return update("conversations", id, { fork: { ...fork, seenUpdates, reportedDepth } });
}

export async function unread(
  { store }: Context,
  conversation: Conversation,
  removed: Entry[],
): Promise<Change[]> {
  if (conversation.kind === "fork") return [unreadInFork(conversation, removed)];
  const { id: conversationId } = conversation;
  const taken = removed.flatMap((entry) => (entry.kind === "user" && entry.takenUpdates) || []);
  if (taken.length === 0) return [];
  // Updates are read in the order of their rows, so the newer ones are written again after these.
  const newer = await store.find("updates", { conversationId });
  const again = taken.map((each) =>
    each.conversationId === conversationId ? each : { ...each, id: newId(), conversationId },
  );
  return [
    ...newer.flatMap(({ id }) => take("updates", id)),
    ...[...again, ...newer].map((each) => put("updates", each)),
  ];
}

/**
 * A refused turn is left out of later requests, so its updates are pending again. That happens once
 * for each update, because an update may be what the model refused.
 */
export async function unreadIfRefused(
  ctx: Context,
  { history, turn }: TurnContext,
): Promise<Change[]> {
  const last = history.entries.at(-1);
  if (last?.kind !== "assistant" || last.stop !== "refusal") return [];
  const secondTry = (entry: Entry): Entry => {
    if (entry.kind !== "user") return entry;
    const firstTries = entry.takenUpdates?.filter(({ wasRefused }) => !wasRefused);
    return { ...entry, takenUpdates: firstTries?.map((each) => ({ ...each, wasRefused: true })) };
  };
  const refused = history.entries.filter(({ turnId }) => turnId === turn.id).map(secondTry);
  return history.conversation.kind === "fork" ? [] : unread(ctx, history.conversation, refused);
}
