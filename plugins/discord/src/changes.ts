/** Maps people's edits and deletions. */
import type { MessageDeletion, MessageEdit } from "@forkline/sdk";
import type { APIMessage } from "discord.js";
import type { Account } from "./account.ts";
import { placeOf } from "./directory.ts";
import { readMessage } from "./inbound.ts";

/**
 * Returns undefined unless a person edited the message. A link preview, a pin and a new thread also
 * update a message, but leave `edited_timestamp` as it was: empty, or that of an edit the host has.
 */
export async function readEdit(
  account: Account,
  updated: APIMessage,
): Promise<MessageEdit | undefined> {
  if (!updated.edited_timestamp || updated.author.bot) return undefined;
  const message = await readMessage(account, updated);
  return message && { message, editedAt: Date.parse(updated.edited_timestamp) };
}

export async function readDeletions(
  { directory }: Account,
  channelId: string,
  messageIds: string[],
): Promise<MessageDeletion[]> {
  const place = placeOf(await directory.room(channelId));
  return messageIds.map((messageId) => ({ place, messageId }));
}
