/** What a message replies to. The stored link comes first, then the plugin's copy, then a look-up. */
import type { Attachment, InboundMessage, MessageId, Reference } from "@forkline/sdk";
import { capabilitiesAt } from "../../channels/accounts.ts";
import { tryChannel } from "../../channels/calls.ts";
import type { DecisionContext } from "../../kernel/context.ts";
import type { Change } from "../../kernel/events.ts";
import type { EffectHandler } from "../../kernel/feature.ts";
import { put } from "../../ports/changes.ts";
import { firstQuoteId, type MessageLink } from "../../records/messages.ts";
import type { KnownPlace } from "../../records/people.ts";
import {
  type Address,
  addressOf,
  messageKey,
  type PersonAt,
  placeKey,
} from "../../records/route.ts";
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
  at: PersonAt,
  { replyTo, threadRoot }: InboundMessage,
): Promise<References> {
  const known = await ctx.store.get("places", placeKey(at));
  const place =
    known && known.overheardBy !== at.assistant
      ? { ...known, overheard: undefined, overheardFiles: undefined }
      : known;
  const linkOf = async (id?: MessageId): Promise<MessageLink | undefined> =>
    id === undefined ? undefined : ctx.store.get("links", messageKey(at, id));
  const repliesTo = await linkOf(replyTo?.messageId);
  const storedRoot = await linkOf(threadRoot);
  const needsRoot = threadRoot && !storedRoot && !place?.rootSeen;
  const foundRoot = needsRoot ? await lookUpRoot(ctx, at, threadRoot) : undefined;
  const root = storedRoot ?? foundRoot;
  const changes = foundRoot ? [put("links", foundRoot)] : [];
  return { place, repliesTo, root, changes };
}

/** The `> ` quotes for the model: the thread's root, the first time only, and the quoted message. */
export async function quotesFor(
  ctx: DecisionContext,
  at: Address,
  { replyTo }: InboundMessage,
  { place, repliesTo, root }: References,
): Promise<{ text: string; linkId?: string }[]> {
  // A message that was only forgotten is still in its chat, and a reply brings its words along.
  const quoted = repliesTo?.deleted ? undefined : replyTo;
  let text = quoted?.excerpt || repliesTo?.text || quoted?.text;
  if (!text && quoted?.messageId) text = (await lookUp(ctx, at, quoted.messageId))?.text;
  const rootText = place?.rootSeen || root?.id === repliesTo?.id ? undefined : root?.text;
  return [
    { text: rootText, linkId: root?.id },
    { text, linkId: quoted?.messageId && messageKey(at, quoted.messageId) },
  ].flatMap((quote) => (quote.text ? { ...quote, text: asQuote(quote.text) } : []));
}

/** A file of another message, with that message's link id if it is in this chat. */
export interface OtherFile {
  attachment: Attachment;
  linkId?: string;
}

export const filesOf = (linkId: string | undefined, attachments: Attachment[] = []): OtherFile[] =>
  attachments.map((attachment) => ({ attachment, linkId }));

/** The files of the quoted messages, where the model has not had them. */
export function quotedFiles(
  at: Address,
  { replyTo }: InboundMessage,
  { place, repliesTo, root }: References,
): OtherFile[] {
  const isRootKnown = place?.rootSeen || root?.conversationId || root?.id === repliesTo?.id;
  const ofRoot = isRootKnown ? undefined : root?.attachments;
  // The plugin's handles come first, since stored ones may have expired.
  const ofReply =
    repliesTo?.conversationId || repliesTo?.deleted
      ? undefined
      : (replyTo?.attachments ?? repliesTo?.attachments);
  const replyLinkId = replyTo?.messageId && messageKey(at, replyTo.messageId);
  return [...filesOf(root?.id, ofRoot), ...filesOf(replyLinkId, ofReply)];
}

/** Records that a message with no link is quoted, so that its deletion is not passed over. */
export async function noteFirstQuote(
  ctx: DecisionContext,
  at: Address,
  { replyTo }: InboundMessage,
  { repliesTo }: References,
): Promise<Change[]> {
  const messageId = replyTo?.messageId;
  if (!messageId || repliesTo) return [];
  const id = firstQuoteId(messageKey(at, messageId));
  if (await ctx.store.get("links", id)) return [];
  return [put("links", { id, messageId, placeKey: "", text: "", at: ctx.now(), fromSelf: false })];
}
