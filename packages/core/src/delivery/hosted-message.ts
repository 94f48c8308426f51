/** Where the gateway hosts a chat itself, no platform holds its messages, so their links do. */
import type { InboundMessage, OutboundPart } from "@forkline/sdk";
import { capabilitiesAt } from "../channels/accounts.ts";
import type { UserAction } from "../kernel/command.ts";
import type { Context } from "../kernel/context.ts";
import type { AttachmentResult } from "../kernel/decision.ts";
import type { Change } from "../kernel/events.ts";
import { update } from "../ports/changes.ts";
import type { MessageCopy, PartFile } from "../records/messages.ts";
import { type AccountRef, type Address, messageKey } from "../records/route.ts";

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

/** Notes what became of each file of a person's message, so that a hosted chat can show it. */
export function recordReadings(
  ctx: Pick<Context, "accounts">,
  { asked, messageId }: Pick<UserAction, "asked" | "messageId">,
  results: AttachmentResult[],
): Change[] {
  if (!messageId || results.length === 0 || !capabilitiesAt(ctx, asked).selfHosted) return [];
  const readings = results.map((result) => ({
    fileId: result.kind === "stored" ? result.file.id : undefined,
    leftOut: result.kind === "refused" ? result.reason : undefined,
  }));
  return [update("links", messageKey(asked, messageId), { readings })];
}

/** Keeps a reaction with its message, in a hosted chat. */
export async function recordReaction(
  ctx: Pick<Context, "accounts" | "store">,
  at: Address,
  messageId: string,
  emoji: string,
): Promise<Change[]> {
  if (!capabilitiesAt(ctx, at).selfHosted) return [];
  const link = await ctx.store.get("links", messageKey(at, messageId));
  return link ? [update("links", link.id, { emoji: [...new Set(link.emoji).add(emoji)] })] : [];
}
