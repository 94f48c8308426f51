/** Each account's health, and the reply modes in force on it. */
import type { ChatType, ReplyToMode } from "@forkline/sdk";
import type { Core, LiveAccount } from "../core.ts";
import type { KnownPlace } from "../records/people.ts";
import { accountKey, chatKey } from "../records/route.ts";
import {
  allowsTagsWhenOff,
  explainReplyToMode,
  type ModeQuery,
  sectionsFor,
} from "../threading/mode.ts";
import { sampleTurn } from "../threading/sample.ts";
import type { AccountView, ModeView } from "./views.ts";

const CHAT_TYPES: ChatType[] = ["direct", "group", "channel"];
const MODES: ReplyToMode[] = ["off", "first", "all"];
const RECENT_MESSAGES = 500;

async function recentChats({ store }: Core): Promise<KnownPlace[]> {
  const items = await store.find("inbox", {}, { newestFirst: true, limit: RECENT_MESSAGES });
  const keys = new Set(items.map((item) => item.chatKey));
  const chats = await Promise.all([...keys].map((key) => store.get("places", key)));
  return chats.filter((chat) => chat !== undefined);
}

async function viewOf(
  core: Core,
  account: LiveAccount,
  recent: KnownPlace[],
): Promise<AccountView> {
  const { channel, accountId, health, plugin } = account;
  const [config, key] = [core.config(), accountKey(account)];
  const { style } = plugin.threading;
  const explain = (query: ModeQuery): ModeView =>
    explainReplyToMode(config, { channel, accountId, ...query }, core.plugins);
  const chatIds = new Set([
    ...recent.flatMap((chat) =>
      chat.accountKey === key && chat.mode ? chat.address.place.chatId : [],
    ),
    ...sectionsFor(config, channel, accountId).flatMap(({ rules }) =>
      Object.entries(rules.chats ?? {}).flatMap(([id, chat]) => (chat.replyToMode ? id : [])),
    ),
  ]);
  const chats = [...chatIds].map(async (chatId) => {
    const chat = await core.store.get("places", chatKey({ channel, accountId, place: { chatId } }));
    return { chatId, ...explain({ chatId, chosen: chat?.mode }) };
  });
  const tags = allowsTagsWhenOff(channel, { config, accountId, plugins: core.plugins });
  return {
    key,
    health,
    style,
    modes: CHAT_TYPES.map((chatType) => ({ chatType, ...explain({ chatType }) })),
    chats: await Promise.all(chats),
    samples: MODES.map((mode) => ({ mode, parts: sampleTurn(mode, style, tags) })),
  };
}

export async function accountViews(core: Core): Promise<AccountView[]> {
  const recent = await recentChats(core);
  return Promise.all([...core.accounts.values()].map((account) => viewOf(core, account, recent)));
}
