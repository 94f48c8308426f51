/** Whether a message is for the assistant. */
import type { InboundMessage } from "@forkline/sdk";
import { ruleAt } from "../../access/rules.ts";
import { capabilitiesAt } from "../../channels/accounts.ts";
import type { Context } from "../../kernel/context.ts";
import type { MessageInput } from "../../records/inputs.ts";
import type { PersonAt } from "../../records/route.ts";
import type { References } from "./references.ts";

/** How a message reaches the model. */
export interface Addressing {
  /** True if the model gets the message only because it reads everything in that place. */
  unaddressed?: true;
  /** The earlier message that this one is a further piece of. */
  continues?: MessageInput;
}

function isAddressed(
  ctx: Context,
  asked: PersonAt,
  message: InboundMessage,
  { place, repliesTo, root }: References,
): boolean {
  // The first message in a thread under one of the assistant's is a reply to it.
  const repliesToRoot = capabilitiesAt(ctx, asked).threadsUnderMessages && !place?.rootSeen;
  return [
    asked.place.chatType === "direct",
    message.mentioned,
    message.replyTo?.fromSelf,
    repliesTo?.fromSelf,
    repliesToRoot && root?.fromSelf,
    message.albumId !== undefined && place?.albumIds?.includes(message.albumId) === true,
  ].some(Boolean);
}

/** True in a chat that needs no mention, and in a thread that the assistant follows. */
function readsEverything(ctx: Context, asked: PersonAt, { place, root }: References): boolean {
  const isOwnThread = Boolean(root?.fromSelf || root?.mentionsSelf || place?.follows);
  const config = ctx.config();
  return (
    !ruleAt(config, asked, "requireMention") ||
    (isOwnThread && ruleAt(config, asked, "followThreads"))
  );
}

/** Returns undefined for talk among others. */
export function addressingOf(
  ctx: Context,
  asked: PersonAt,
  message: InboundMessage,
  references: References,
  continues?: MessageInput,
): Addressing | undefined {
  if (isAddressed(ctx, asked, message, references)) return { continues };
  if (continues) return { continues, unaddressed: continues.unaddressed };
  return readsEverything(ctx, asked, references) ? { unaddressed: true } : undefined;
}

export async function continuedInputOf(
  ctx: Context,
  asked: PersonAt,
  at: number,
): Promise<MessageInput | undefined> {
  for (const feature of ctx.features) {
    const input = await feature.continuedInput?.(ctx, asked, at);
    if (input) return input;
  }
  return undefined;
}
