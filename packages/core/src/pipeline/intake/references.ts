/** What a message replies to. The stored link comes first, then the plugin's copy, then a look-up. */
import type { Attachment, InboundMessage, MessageId, Reference } from "@forkline/sdk";
import { capabilitiesAt } from "../../channels/accounts.ts";
import { tryChannel } from "../../channels/calls.ts";
import type { DecisionContext } from "../../kernel/context.ts";
import type { Change } from "../../kernel/events.ts";
import type { EffectHandler } from "../../kernel/feature.ts";
import { put } from "../../ports/changes.ts";
import type { MessageLink } from "../../records/messages.ts";
import type { KnownPlace } from "../../records/people.ts";
import { type Address, addressOf, messageKey, placeKey } from "../../records/route.ts";
import { asQuote } from "../../support/strings.ts";

declare module "../../records/waiting.ts" {
  interface EffectKinds {
    lookUpMessage: { input: { at: Address; id: MessageId }; result: Reference | undefined };
  }
}

export interface References {
  /** What is remembered of the place where the message was written. */
  place?: KnownPlace;
  repliesTo?: MessageLink;
  root?: MessageLink;
  /** True if the message replies to the assistant, or is in a thread that the assistant follows. */
  forAssistant: boolean;
  /** Stores a root that had to be looked up. */
  changes: Change[];
}

export const lookUpMessageEffect: EffectHandler<"lookUpMessage"> = {
  run: (runtime, { at, id }) =>
    tryChannel(runtime, at, (api) => api.resolveReference?.(at.place, id)),
};

async function lookUp(
  ctx: DecisionContext,
  at: Address,
  id: MessageId,
): Promise<Reference | undefined> {
  if (!capabilitiesAt(ctx, at).resolveReference) return undefined;
  return ctx.need({ kind: "lookUpMessage", input: { at: addressOf(at), id }, account: at });
}

async function lookUpRoot(
  ctx: DecisionContext,
  at: Address,
  messageId: MessageId,
): Promise<MessageLink | undefined> {
  const found = await lookUp(ctx, at, messageId);
  if (!found) return undefined;
  const { text = "", fromSelf = false, mentionsSelf, attachments } = found;
  const key = { id: messageKey(at, messageId), messageId, placeKey: placeKey(at) };
  return { ...key, text, fromSelf, mentionsSelf, attachments, at: ctx.now() };
}

export async function referencesOf(
  ctx: DecisionContext,
  at: Address,
  { replyTo, threadRoot }: InboundMessage,
): Promise<References> {
  const place = await ctx.store.get("places", placeKey(at));
  const linkOf = async (id?: MessageId): Promise<MessageLink | undefined> =>
    id === undefined ? undefined : ctx.store.get("links", messageKey(at, id));
  const repliesTo = await linkOf(replyTo?.messageId);
  const storedRoot = await linkOf(threadRoot);
  const needsRoot = threadRoot && !storedRoot && !place?.rootSeen;
  const foundRoot = needsRoot ? await lookUpRoot(ctx, at, threadRoot) : undefined;
  const root = storedRoot ?? foundRoot;
  const forAssistant = [
    replyTo?.fromSelf,
    repliesTo?.fromSelf,
    root?.fromSelf,
    root?.mentionsSelf,
    place?.follows,
  ].some(Boolean);
  const changes = foundRoot ? [put("links", foundRoot)] : [];
  return { place, repliesTo, root, forAssistant, changes };
}

/** The `> ` quote for the model: the thread's root, the first time only, and the quoted message. */
export async function quoteFor(
  ctx: DecisionContext,
  at: Address,
  { replyTo }: InboundMessage,
  { place, repliesTo, root }: References,
): Promise<string | undefined> {
  let text = replyTo?.excerpt || repliesTo?.text || replyTo?.text;
  if (!text && replyTo?.messageId) text = (await lookUp(ctx, at, replyTo.messageId))?.text;
  const rootText = place?.rootSeen || root?.id === repliesTo?.id ? undefined : root?.text;
  const quotes = [rootText, text].flatMap((each) => (each ? asQuote(each) : []));
  return quotes.join("\n\n") || undefined;
}

/** The files of the quoted messages, where the model has not had them. */
export function quotedFiles(
  { replyTo }: InboundMessage,
  { place, repliesTo, root }: References,
): Attachment[] {
  const isRootKnown = place?.rootSeen || root?.conversationId || root?.id === repliesTo?.id;
  const ofRoot = isRootKnown ? undefined : root?.attachments;
  // The plugin's handles come first, since stored ones may have expired.
  const ofReply = repliesTo?.conversationId
    ? undefined
    : (replyTo?.attachments ?? repliesTo?.attachments);
  return [...(ofRoot ?? []), ...(ofReply ?? [])];
}
