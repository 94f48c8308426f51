/** Each account's health, and the reply modes in force on it. */
import {
  type AccountInfo,
  accountKey,
  allowsTagsWhenOff,
  allRows,
  type Context,
  explainReplyToMode,
  type KnownPlace,
  type ModeQuery,
  sampleTurn,
  sectionsFor,
} from "@forkline/core";
import type { ChatType, ReplyToMode } from "@forkline/sdk";
import type { AccountView, ModeView } from "./page-views.ts";

export const CHAT_TYPES: ChatType[] = ["direct", "group", "channel"];
export const MODES: ReplyToMode[] = ["off", "first", "all"];

/** One row for each chat of an account, the latest first. A chat's own row has its `/threading`. */
export async function chatsOf(
  ctx: Context,
  account: AccountInfo,
): Promise<Map<string, KnownPlace>> {
  const chats = new Map<string, KnownPlace>();
  for await (const place of allRows(ctx, "places", { accountKey: accountKey(account) })) {
    const { chatId } = place.address.place;
    if (place.id === place.chatKey || !chats.has(chatId)) chats.set(chatId, place);
  }
  return new Map([...chats].sort(([, a], [, b]) => b.at - a.at));
}

async function viewOf(ctx: Context, account: AccountInfo): Promise<AccountView> {
  const { channel, accountId, health, plugin } = account;
  const config = ctx.config();
  const { style } = plugin.threading;
  const explain = (query: ModeQuery): ModeView =>
    explainReplyToMode(config, { channel, accountId, ...query }, ctx.plugins);
  const known = await chatsOf(ctx, account);
  const chatIds = new Set([
    ...[...known].flatMap(([id, chat]) => (chat.mode ? id : [])),
    ...sectionsFor(config, channel, accountId).flatMap(({ rules }) =>
      Object.entries(rules.chats ?? {}).flatMap(([id, chat]) => (chat.replyToMode ? id : [])),
    ),
  ]);
  const tags = allowsTagsWhenOff(channel, { config, accountId, plugins: ctx.plugins });
  return {
    key: accountKey(account),
    health,
    style,
    modes: CHAT_TYPES.map((chatType) => ({ chatType, ...explain({ chatType }) })),
    chats: [...chatIds].map((chatId) => ({
      chatId,
      ...explain({ chatId, chosen: known.get(chatId)?.mode }),
    })),
    samples: MODES.map((mode) => ({ mode, parts: sampleTurn(mode, style, tags) })),
  };
}

export const accountViews = (ctx: Context): Promise<AccountView[]> =>
  Promise.all([...ctx.accounts.values()].map((account) => viewOf(ctx, account)));
