/** What is remembered of a place, and the route by which it is answered. */
import type { MessageId, ReplyToMode } from "@forkline/sdk";
import type { Context } from "../kernel/context.ts";
import type { Change } from "../kernel/events.ts";
import { put } from "../ports/changes.ts";
import type { KnownPlace } from "../records/people.ts";
import {
  type Address,
  accountKey,
  addressOf,
  chatKey,
  type PersonAt,
  placeKey,
  type Route,
  threadUnder,
} from "../records/route.ts";
import { allowsTagsWhenOff, explainReplyToMode } from "../reply-mode/mode.ts";
import { capabilitiesAt } from "./accounts.ts";

export const rememberPlace = (
  { now }: Pick<Context, "now">,
  at: Address,
  fields: Partial<KnownPlace>,
): Change =>
  put("places", {
    id: placeKey(at),
    accountKey: accountKey(at),
    chatKey: chatKey(at),
    address: addressOf(at),
    at: now(),
    ...fields,
  });

/** The reply mode in force at a place, and the key or command that set it. */
export async function replyModeAt(
  ctx: Context,
  address: Address,
): Promise<{ replyToMode: ReplyToMode; source: string }> {
  const chosen = (await ctx.store.get("places", chatKey(address)))?.mode;
  const { channel, accountId, place } = address;
  const query = { channel, accountId, chatType: place.chatType, chatId: place.chatId, chosen };
  return explainReplyToMode(ctx.config(), query, ctx.plugins);
}

/** A press, a slash command and a job come with no title, and get the one that the place last had. */
async function titleAt({ store }: Context, at: PersonAt): Promise<string | undefined> {
  if (at.place.chatType === "direct") return undefined;
  return at.chatTitle ?? (await store.get("places", placeKey(at)))?.chatTitle;
}

/** Settles where and how a message is answered. */
export async function routeFor(
  ctx: Context,
  asked: PersonAt,
  messageId?: MessageId,
): Promise<Route> {
  const { channel, accountId, person, assistant } = asked;
  const { replyToMode: mode } = await replyModeAt(ctx, asked);
  const { quotes, threadReplies } = capabilitiesAt(ctx, asked);
  const replyToId = quotes || threadReplies ? messageId : undefined;
  // An answer must not be half in a thread and half outside, so the mode moves the whole turn.
  const opensThread = threadReplies && mode !== "off" && !asked.place.threadId;
  const tagContext = { plugins: ctx.plugins, config: ctx.config(), accountId };
  return {
    channel,
    accountId,
    place: opensThread && replyToId ? threadUnder(asked.place, replyToId) : asked.place,
    person,
    assistant,
    chatTitle: await titleAt(ctx, asked),
    replyToId,
    mode,
    allowTagsWhenOff: allowsTagsWhenOff(channel, tagContext),
  };
}
