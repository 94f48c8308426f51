/** People's reactions to the assistant's messages wait with a conversation for its next turn. */
import type { Reaction } from "@forkline/sdk";
import { conversationById } from "../../conversations/create.ts";
import { speakerLabel } from "../../conversations/speaker.ts";
import { recordReaction } from "../../delivery/hosted-message.ts";
import type { UserAction } from "../../kernel/command.ts";
import type { Context } from "../../kernel/context.ts";
import type { Decision } from "../../kernel/decision.ts";
import type { Change } from "../../kernel/events.ts";
import type { TurnOpening } from "../../kernel/feature.ts";
import type { History } from "../../kernel/history.ts";
import { expectRow, update } from "../../ports/changes.ts";
import { type Conversation, parentIdOf } from "../../records/conversations.ts";
import type { Entry } from "../../records/entries.ts";
import type { MessageLink } from "../../records/messages.ts";
import { messageKey, type PersonAt, scopeOf } from "../../records/route.ts";
import { bindingAt, currentConversation } from "../../routing/binding.ts";
import { oneLine } from "../../support/strings.ts";

declare module "../../records/conversations.ts" {
  interface ConversationBase {
    /** A sentence for each reaction that the model has not been told of. */
    reactions?: string[];
  }
}

declare module "../../records/entries.ts" {
  interface UserEntryMarks {
    /** The sentences about reactions that this entry told the model. */
    reactions?: string[];
  }
}

const MOST_KEPT = 10;

/** The conversation that the next message in the place of the assistant's message would go to. */
async function readerOf(
  ctx: Context,
  asked: PersonAt,
  link: MessageLink,
): Promise<Conversation | undefined> {
  // Some platforms do not say which thread a reaction is in.
  const known = await ctx.store.get("places", link.placeKey);
  const at = { ...asked, place: known?.address.place ?? asked.place };
  const source = await ctx.store.get("conversations", link.conversationId ?? "");
  if (source && source.scope !== scopeOf(at)) return undefined;
  const binding = await bindingAt(ctx, at);
  if (!binding.isNew) return currentConversation(binding);
  return source && conversationById(ctx, parentIdOf(source) ?? source.id);
}

export async function keepReaction(
  ctx: Context,
  { messageId, emoji }: Reaction,
  { asked }: UserAction,
): Promise<Decision> {
  const link = await ctx.store.get("links", messageKey(asked, messageId));
  const reader = link?.fromSelf ? await readerOf(ctx, asked, link) : undefined;
  if (!link || !reader) {
    return { explanation: "Ignored. The reaction is not to one of the answers here.", changes: [] };
  }
  const { id, reactions } = reader;
  const line = `${speakerLabel(asked.person)} reacted with ${oneLine(emoji, 40)} to your message “${oneLine(link.text, 80)}”`;
  const kept = [...(reactions ?? []).filter((other) => other !== line), line].slice(-MOST_KEPT);
  return {
    conversationId: id,
    explanation: "Kept the reaction for the next turn.",
    changes: [
      expectRow("conversations", id, { reactions }),
      update("conversations", id, { reactions: kept }),
      ...(await recordReaction(ctx, asked, messageId, emoji)),
    ],
  };
}

/** Reactions leave the row in the commit that puts them into the history, and so arrive once. */
export async function takeReactions(_ctx: Context, history: History): Promise<TurnOpening> {
  const { id, reactions } = history.conversation;
  if (!reactions) return {};
  return {
    preface: [reactions.join("\n")],
    marks: { reactions },
    changes: [expectRow("conversations", id, { reactions }), history.set({ reactions: undefined })],
  };
}

export async function restoreReactions(
  _ctx: Context,
  { id, reactions }: Conversation,
  removed: Entry[],
): Promise<Change[]> {
  const told = removed.flatMap((entry) => (entry.kind === "user" && entry.reactions) || []);
  if (told.length === 0) return [];
  const kept = [...told, ...(reactions ?? [])].slice(-MOST_KEPT);
  return [
    expectRow("conversations", id, { reactions }),
    update("conversations", id, { reactions: kept }),
  ];
}
