import type { MessageId, ReplyToMode } from "@forkline/sdk";
import { type Core, repliesInThreads } from "../core.ts";
import { type Address, chatKey, type Person, type Route, threadUnder } from "../records/route.ts";
import { allowsTagsWhenOff, explainReplyToMode } from "./mode.ts";

export async function modeAt(
  core: Core,
  address: Address,
): Promise<{ replyToMode: ReplyToMode; source: string }> {
  const chosen = (await core.store.get("places", chatKey(address)))?.mode;
  const { channel, accountId, place } = address;
  const query = { channel, accountId, chatType: place.chatType, chatId: place.chatId, chosen };
  return explainReplyToMode(core.config(), query, core.plugins);
}

/** Settles where and how a message is answered. */
export async function routeFor(
  core: Core,
  asked: Address,
  person: Person,
  messageId?: MessageId,
): Promise<Route> {
  const { channel, accountId } = asked;
  const { replyToMode: mode } = await modeAt(core, asked);
  const replyToId = core.plugins.get(channel)?.threading.style === "none" ? undefined : messageId;
  // Half an answer in a thread and half outside is a fault, so the mode moves the whole turn.
  const opensThread = repliesInThreads(core, asked) && mode !== "off" && !asked.place.threadId;
  const context = { plugins: core.plugins, config: core.config(), accountId };
  return {
    channel,
    accountId,
    place: opensThread && replyToId ? threadUnder(asked.place, replyToId) : asked.place,
    person,
    replyToId,
    mode,
    allowTagsWhenOff: allowsTagsWhenOff(channel, context),
  };
}
