/** The config, and work that is under way, go on naming a chat by its old id after it has got a new one. */
import type { InboundMessage, Place } from "@forkline/sdk";
import type { Context } from "../kernel/context.ts";
import type { ChannelRules, Config } from "../ports/config.ts";
import type { MovedChat } from "../records/people.ts";
import { type AccountRef, type Address, chatKey, type Route } from "../records/route.ts";
import { ownValue } from "../support/objects.ts";

/** Gives the new id the old one's entry under `chats`, unless it has its own. */
function withMovedChat<Rules extends ChannelRules>(rules: Rules, { from, to }: MovedChat): Rules {
  const entry = ownValue(rules.chats, from);
  return entry ? { ...rules, chats: { [to]: entry, ...rules.chats } } : rules;
}

function followMove(config: Config, move: MovedChat): Config {
  const section = ownValue(config.channels, move.channel);
  if (!section) return config;
  const accounts = Object.entries(section.accounts ?? {}).map(([id, rules]) => [
    id,
    withMovedChat(rules, move),
  ]);
  const followed = { ...withMovedChat(section, move), accounts: Object.fromEntries(accounts) };
  return { ...config, channels: { ...config.channels, [move.channel]: followed } };
}

/** The config with each moved chat's settings under its new id too. `moves` are oldest first. */
export const followChatMoves = (config: Config, moves: MovedChat[]): Config =>
  moves.reduce(followMove, config);

/** The id that a chat has now. */
export const currentChatId = (moves: MovedChat[], channel: string, chatId: string): string =>
  moves.reduce((id, move) => (move.channel === channel && move.from === id ? move.to : id), chatId);

async function newPlaceOf({ store }: Context, at: Address): Promise<Place | undefined> {
  const move = await store.get("moves", chatKey(at));
  return move && { chatId: move.to, chatType: at.place.chatType };
}

/** The route into the chat as it is now. The old chat's message ids name other messages there. */
export async function routeAfterMove(ctx: Context, route: Route): Promise<Route> {
  const place = await newPlaceOf(ctx, route);
  return place ? { ...route, place, replyToId: undefined } : route;
}

/** A message that was written before its chat moved, as one that the new chat does not show. */
export async function messageAfterMove(
  ctx: Context,
  account: AccountRef,
  message: InboundMessage,
): Promise<InboundMessage> {
  const place = await newPlaceOf(ctx, { ...account, place: message.place });
  if (!place) return message;
  const replyTo = message.replyTo && { ...message.replyTo, messageId: undefined };
  return { ...message, place, replyTo, invisible: true };
}
