/** Each account's health, and the reply modes in force on it. */
import {
  type AccountInfo,
  accountKey,
  allowsTagsWhenOff,
  type Context,
  chatKey,
  explainReplyToMode,
  type KnownPlace,
  type ModeQuery,
  sampleTurn,
  sectionsFor,
} from "@forkline/core";
import type { ChatType, ReplyToMode } from "@forkline/sdk";
import type { AccountView, ModeView } from "./views.ts";

const CHAT_TYPES: ChatType[] = ["direct", "group", "channel"];
const MODES: ReplyToMode[] = ["off", "first", "all"];
const RECENT_MESSAGES = 500;

async function recentChats({ store }: Context): Promise<KnownPlace[]> {
  const items = await store.find("inbox", {}, { newestFirst: true, limit: RECENT_MESSAGES });
  const keys = new Set(items.map((item) => item.chatKey));
  const chats = await Promise.all([...keys].map((key) => store.get("places", key)));
  return chats.filter((chat) => chat !== undefined);
}

async function viewOf(
  ctx: Context,
  account: AccountInfo,
  recent: KnownPlace[],
): Promise<AccountView> {
  const { channel, accountId, health, plugin } = account;
  const [config, key] = [ctx.config(), accountKey(account)];
  const { style } = plugin.threading;
  const explain = (query: ModeQuery): ModeView =>
    explainReplyToMode(config, { channel, accountId, ...query }, ctx.plugins);
  const chatIds = new Set([
    ...recent.flatMap((chat) =>
      chat.accountKey === key && chat.mode ? chat.address.place.chatId : [],
    ),
    ...sectionsFor(config, channel, accountId).flatMap(({ rules }) =>
      Object.entries(rules.chats ?? {}).flatMap(([id, chat]) => (chat.replyToMode ? id : [])),
    ),
  ]);
  const chats = [...chatIds].map(async (chatId) => {
    const chat = await ctx.store.get("places", chatKey({ channel, accountId, place: { chatId } }));
    return { chatId, ...explain({ chatId, chosen: chat?.mode }) };
  });
  const tags = allowsTagsWhenOff(channel, { config, accountId, plugins: ctx.plugins });
  return {
    key,
    health,
    style,
    modes: CHAT_TYPES.map((chatType) => ({ chatType, ...explain({ chatType }) })),
    chats: await Promise.all(chats),
    samples: MODES.map((mode) => ({ mode, parts: sampleTurn(mode, style, tags) })),
  };
}

export async function accountViews(ctx: Context): Promise<AccountView[]> {
  const recent = await recentChats(ctx);
  return Promise.all([...ctx.accounts.values()].map((account) => viewOf(ctx, account, recent)));
}
