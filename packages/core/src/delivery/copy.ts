/** Where the gateway hosts a chat itself, no platform holds its messages, so their links do. */
import type { InboundMessage, OutboundPart } from "@forkline/sdk";
import { capabilitiesAt } from "../channels/accounts.ts";
import type { Context } from "../kernel/context.ts";
import type { MessageCopy, PartFile } from "../records/messages.ts";
import type { AccountRef } from "../records/route.ts";

export function copyOf(message: InboundMessage | OutboundPart): MessageCopy {
  if ("content" in message) {
    const { content, replyToId, buttons, preview } = message;
    return { content, replyToId, buttons, preview };
  }
  const { text, replyTo, attachments } = message;
  const files = attachments?.map(({ name }) => name);
  return { content: { text }, replyToId: replyTo?.messageId, files };
}

/** The `copy` for a message's link, or undefined where a platform has the message. */
export const copyToKeep = (
  ctx: Pick<Context, "accounts">,
  account: AccountRef,
  message: InboundMessage | OutboundPart,
  file?: PartFile,
): MessageCopy | undefined =>
  capabilitiesAt(ctx, account).selfHosted ? { ...copyOf(message), file } : undefined;
