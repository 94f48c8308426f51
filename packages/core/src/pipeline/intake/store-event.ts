/** Stores what a plugin hands over, once, before the platform is told that it has arrived. */
import type { InboundMessage } from "@forkline/sdk";
import { identify } from "../../access/identify.ts";
import { FAIL_FAST } from "../../kernel/commit.ts";
import type { Runtime } from "../../kernel/context.ts";
import { emit } from "../../kernel/events.ts";
import { insert } from "../../ports/changes.ts";
import { Conflict } from "../../ports/store.ts";
import type { InboundEvent, InboxItem } from "../../records/inputs.ts";
import type { AccountRef } from "../../records/route.ts";
import { MINUTE } from "../../support/time.ts";
import { inboxItem } from "./event.ts";
import { blankMessage } from "./strangers.ts";

/** Takes out of an item what must not be stored: a stranger's words, and text past the limit. */
export async function screenItem(runtime: Runtime, item: InboxItem): Promise<InboxItem> {
  const { event } = item;
  if (event?.kind !== "message" && event?.kind !== "edit") return item;
  const message = event.kind === "edit" ? event.edit.message : event.message;
  const withMessage = (safe: InboundMessage): InboundEvent =>
    event.kind === "edit"
      ? { ...event, edit: { ...event.edit, message: safe } }
      : { ...event, message: safe };
  const { place, sender } = message;
  if (sender.isBot || !(await identify(runtime, { ...item, place }, sender))) {
    return { ...item, blanked: true, event: withMessage(blankMessage(runtime, message)) };
  }
  // One character past the limit is enough to refuse the message by.
  const text = message.text.slice(0, runtime.config().limits.messageCharacters + 1);
  return { ...item, event: withMessage({ ...message, text }) };
}

async function insertIfNew({ commit }: Runtime, item: InboxItem): Promise<boolean> {
  try {
    const stored = emit("inboxItemStored", { accountKey: item.accountKey });
    await commit([insert("inbox", item), stored], FAIL_FAST);
    return true;
  } catch (error) {
    if (error instanceof Conflict) return false;
    throw error;
  }
}

/** A second copy of an event is dropped: the first is the one that is answered. */
export async function storeItem(runtime: Runtime, item: InboxItem): Promise<void> {
  if (await insertIfNew(runtime, item)) return;
  // Message ids start again when a bot is replaced. A true copy has the time of the first.
  const first = await runtime.store.get("inbox", item.id);
  const hasOwnTime = item.event?.kind === "message" && item.event.message.sentAt;
  if (!hasOwnTime || !first || Math.abs(first.at - item.at) <= MINUTE) return;
  await insertIfNew(runtime, { ...item, id: `${item.id} ${item.at}` });
}

/** Stores an event that came by another way than its account's connection, and wakes its inbox. */
export async function storeEvent(
  runtime: Runtime,
  account: AccountRef,
  event: InboundEvent,
): Promise<void> {
  const item = inboxItem(account, event, runtime.now());
  await storeItem(runtime, await screenItem(runtime, item));
  const { accountKey, chatKey } = item;
  await runtime.commit([emit("inboxItemDue", { accountKey, chatKey })]);
}
