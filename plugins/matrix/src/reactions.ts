import { createHash } from "node:crypto";
import { DeliveryError, type MessageId, type Place } from "@forkline/sdk";
import type { Account } from "./account.ts";
import { path } from "./api.ts";
import { refusalOf } from "./errors.ts";

export const isEmoji = (text: string): boolean =>
  /^[\p{Extended_Pictographic}\p{Emoji_Component}]{1,16}$/u.test(text) && /\P{ASCII}/u.test(text);

/** Apps send reactions in the clear, in encrypted rooms too, because the homeserver counts them. */
export async function react(
  { api }: Account,
  { chatId }: Place,
  messageId: MessageId,
  emoji: string,
): Promise<void> {
  if (!isEmoji(emoji)) throw new DeliveryError("bad-format", "That is not an emoji.");
  const transaction = createHash("sha256").update(`${messageId} ${emoji}`).digest("base64url");
  const relation = { rel_type: "m.annotation", event_id: messageId, key: emoji };
  await api
    .put(path`/rooms/${chatId}/send/m.reaction/${transaction}`, { "m.relates_to": relation })
    .catch((error: unknown) => {
      if (refusalOf(error)?.code !== "M_DUPLICATE_ANNOTATION") throw error;
    });
}
