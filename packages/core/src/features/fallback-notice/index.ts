/** Tells a chat, once for each outage, that a fallback model has answered. */
import { notice } from "../../delivery/compose.ts";
import type { Context } from "../../kernel/context.ts";
import type { Change } from "../../kernel/events.ts";
import type { Feature } from "../../kernel/feature.ts";
import type { TurnContext, TurnEnd } from "../../kernel/turn.ts";
import { update } from "../../ports/changes.ts";
import { type Conversation, parentIdOf } from "../../records/conversations.ts";

declare module "../../records/conversations.ts" {
  interface ConversationBase {
    /** The fallback that the chat has been told of. Cleared when the wanted model answers again. */
    announcedFallback?: string;
  }
}

const hasSpoken = (conversation: Conversation, { text }: TurnEnd): boolean =>
  conversation.kind === "background"
    ? conversation.job.pinged.length > 0 || (!conversation.job.quiet && text.trim() !== "")
    : text.trim() !== "";

async function announce(
  ctx: Context,
  { turn, history: { conversation, entries } }: TurnContext,
  end: TurnEnd,
): Promise<Change[]> {
  const reply = entries.findLast(({ kind }) => kind === "assistant");
  if (reply?.kind !== "assistant" || reply.turnId !== turn.id) return [];
  // Forks and jobs speak in their parent's chat, which is not to be told by each of them.
  const holderId = parentIdOf(conversation) ?? conversation.id;
  const holder =
    holderId === conversation.id ? conversation : await ctx.store.get("conversations", holderId);
  const announcedFallback = reply.fallbackFor && reply.model;
  if (announcedFallback === holder?.announcedFallback) return [];
  const remembered = update("conversations", holderId, { announcedFallback });
  if (!announcedFallback) return [remembered];
  if (!hasSpoken(conversation, end)) return [];
  const text = `This answer came from the fallback model ${announcedFallback}, which answers while ${reply.fallbackFor} is unavailable.`;
  const source = { conversationId: conversation.id };
  const slot = { turnId: turn.id, route: turn.route, slot: "fallback", source };
  return [remembered, ...(await notice(ctx, slot, text))];
}

export const fallbackNotice: Feature = { name: "fallback-notice", endOfTurn: announce };
