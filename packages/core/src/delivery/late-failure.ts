/** A platform may accept a message and say later that it never arrived. */
import type { LateFailure } from "@forkline/sdk";
import type { Context } from "../kernel/context.ts";
import type { Decision } from "../kernel/decision.ts";
import { emit } from "../kernel/events.ts";
import { expectRow, update } from "../ports/changes.ts";
import { type AccountRef, chatKey, messageKey } from "../records/route.ts";
import { shorten } from "../support/strings.ts";
import { tellFileFailed } from "./file-parts.ts";
import { forgetMessage } from "./receipt.ts";

const LONGEST_REASON = 500;

/** Lists the message's part among the failed deliveries. A retry then sends it as a new message. */
export async function decideLateFailure(
  ctx: Context,
  account: AccountRef,
  { place, messageId, reason }: LateFailure,
): Promise<Decision> {
  const at = { ...account, place };
  const link = await ctx.store.get("links", messageKey(at, messageId));
  // A reply tag can put a part of the chat into a thread.
  const parts = link?.fromSelf
    ? await ctx.store.find("parts", { placeKey: [link.placeKey, chatKey(at)] })
    : [];
  const part = parts.find(
    (each) => each.messageId === messageId || each.overflowIds?.includes(messageId),
  );
  if (!part || part.removed) {
    return { explanation: "A failure was reported for a message that is not known.", changes: [] };
  }
  const failure = shorten(ctx.redact(reason), LONGEST_REASON);
  ctx.log.error({ place: part.placeKey, reason: failure }, "A message was sent, and not delivered");
  return {
    explanation: "The platform could not deliver a message of the assistant's.",
    conversationId: part.source.conversationId,
    changes: [
      expectRow("parts", part.id, { messageId: part.messageId }),
      ...forgetMessage(part),
      update("parts", part.id, { state: "failed", failure, overflowIds: undefined }),
      ...(await tellFileFailed(ctx, part, failure)),
      emit("deliveryFailed", { partId: part.id }),
    ],
  };
}
