/** Where the gateway serves a chat itself, no platform holds its messages, so their links do. */
import type { InboundMessage, OutboundPart } from "@forkline/sdk";
import { accountOf, type Core } from "../core.ts";
import type { AccountRef } from "../records/route.ts";

/** A message as its chat shows it. A person's text is as typed, and the assistant's as rendered. */
export interface Copy extends Pick<OutboundPart, "content" | "replyToId" | "buttons" | "preview"> {
  /** The names of its attachments. */
  files?: string[];
}

export function copyOf(message: InboundMessage | OutboundPart): Copy {
  if ("content" in message) {
    const { content, replyToId, buttons, preview } = message;
    return { content, replyToId, buttons, preview };
  }
  const { text, replyTo, attachments } = message;
  const files = attachments?.map(({ name }) => name);
  return { content: { text }, replyToId: replyTo?.messageId, files };
}

/** A link's `copy`: nothing where the platform has the message. */
export const keptCopy = (
  core: Core,
  at: AccountRef,
  message: InboundMessage | OutboundPart,
): Copy | undefined => (accountOf(core, at)?.api?.serve ? copyOf(message) : undefined);
