/** Stores what a plugin hands over, once, before the platform is told that it has arrived. */
import type { InboundMessage, Sender } from "@forkline/sdk";
import { rolesMatterAt } from "../../access/allow-lists.ts";
import { identify } from "../../access/identify.ts";
import { type RetryOptions, tryChannel } from "../../channels/calls.ts";
import { FAIL_FAST } from "../../kernel/commit.ts";
import type { ChannelRuntime, Runtime } from "../../kernel/context.ts";
import { emit } from "../../kernel/events.ts";
import { insert } from "../../ports/changes.ts";
import { Conflict } from "../../ports/store.ts";
import type { InboundEvent, InboxItem } from "../../records/inputs.ts";
import type { Address } from "../../records/route.ts";
import { MINUTE } from "../../support/time.ts";
import { blankMessage } from "./strangers.ts";

/** Asks the platform for the roles that a message came without, as one from history does. */
async function withRoles(
  runtime: ChannelRuntime,
  at: Address,
  sender: Sender,
  retries?: RetryOptions,
): Promise<Sender> {
  if (sender.roles || sender.isBot || !rolesMatterAt(runtime.config(), at)) return sender;
  const roles = await tryChannel(runtime, at, (api) => api.rolesOf?.(at.place, sender.id), retries);
  return { ...sender, roles };
}

/** The platform waits for its acknowledgement meanwhile, so a slow answer is done without. */
async function lookUpTitle(runtime: ChannelRuntime, at: Address): Promise<string | undefined> {
  if (at.place.chatType === "direct" || !runtime.channelOf(at)?.chatTitle) return undefined;
  return tryChannel(runtime, at, (api) => api.chatTitle?.(at.place), {
    attempts: 1,
    timeout: 1000,
  });
}

/** Takes out of an item what must not be stored: a stranger's words, and text past the limit. */
export async function screenItem(
  runtime: ChannelRuntime,
  item: InboxItem,
  retries?: RetryOptions,
): Promise<InboxItem> {
  const { event } = item;
  if (event?.kind !== "message" && event?.kind !== "edit") return item;
  const reported = event.kind === "edit" ? event.edit.message : event.message;
  const at = { ...item, place: reported.place };
  const sender = await withRoles(runtime, at, reported.sender, retries);
  const message = { ...reported, sender };
  const withMessage = (safe: InboundMessage): InboundEvent =>
    event.kind === "edit"
      ? { ...event, edit: { ...event.edit, message: safe } }
      : { ...event, message: safe };
  if (sender.isBot || !(await identify(runtime, at, sender))) {
    return { ...item, blanked: true, event: withMessage(blankMessage(runtime, message)) };
  }
  const chatTitle = message.chatTitle ?? (await lookUpTitle(runtime, at));
  // One character past the limit is enough to refuse the message by.
  const text = message.text.slice(0, runtime.config().limits.messageCharacters + 1);
  return { ...item, event: withMessage({ ...message, text, chatTitle }) };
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
export async function storeAndWake(runtime: ChannelRuntime, item: InboxItem): Promise<void> {
  await storeItem(runtime, await screenItem(runtime, item));
  const { accountKey, chatKey } = item;
  await runtime.commit([emit("inboxItemDue", { accountKey, chatKey })]);
}
