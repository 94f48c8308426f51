/** The config goes on naming a chat by the id that it had, after the platform has given it another. */
import type { ChannelRules, Config } from "../ports/config.ts";
import type { MovedChat } from "../records/people.ts";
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
