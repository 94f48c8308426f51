/** The keys of the config that hold a reply mode, each with the mode that is in force there. */
import {
  type AccountInfo,
  accountKey,
  type ChannelRules,
  type Context,
  explainReplyToMode,
  type KnownPlace,
} from "@forkline/core";
import { CHAT_TYPES, chatsOf } from "./accounts.ts";
import { nameOfChat } from "./names.ts";
import type { ModeKey, ModeRow, ModeSection } from "./page-views.ts";

const MOST_OTHER_CHATS = 200;

export function pathOfSection({ channel, accountId }: ModeKey): string[] {
  return ["channels", channel, ...(accountId === undefined ? [] : ["accounts", accountId])];
}

export function pathOfKey(at: ModeKey): string[] {
  const { chatId, chatType } = at;
  if (chatId !== undefined) return [...pathOfSection(at), "chats", chatId, "replyToMode"];
  return [
    ...pathOfSection(at),
    ...(chatType ? ["replyToModeByChatType", chatType] : ["replyToMode"]),
  ];
}

function rulesOf(ctx: Context, { channel, accountId }: ModeKey): ChannelRules | undefined {
  const rules = ctx.config().channels[channel];
  return accountId === undefined ? rules : rules?.accounts?.[accountId];
}

/** `account` is the one whose chats the section is about. A section for several accounts has none. */
async function sectionOf(
  ctx: Context,
  section: ModeKey,
  account?: AccountInfo,
): Promise<ModeSection> {
  const { replyToMode, replyToModeByChatType, chats = {} } = rulesOf(ctx, section) ?? {};
  const known = account ? await chatsOf(ctx, account) : new Map<string, KnownPlace>();
  const rowOf = (at: ModeKey, written: ModeRow["written"], chat?: KnownPlace): ModeRow => {
    const query = { ...at, accountId: account?.accountId ?? "", chosen: chat?.mode };
    const chatType = at.chatType ?? chat?.address.place.chatType;
    const inForce = explainReplyToMode(ctx.config(), { ...query, chatType }, ctx.plugins);
    return { at, key: pathOfKey(at).join("."), written, ...inForce };
  };
  const written = new Map(Object.entries(chats).map(([id, rules]) => [id, rules.replyToMode]));
  const ids = [...new Set([...written.keys(), ...known.keys()])].sort();
  const hasOwnMode = (id: string): boolean => Boolean(written.get(id) ?? known.get(id)?.mode);
  const chatRows = ids.filter(hasOwnMode).map(async (chatId) => {
    const chat = known.get(chatId);
    return {
      ...rowOf({ ...section, chatId }, written.get(chatId), chat),
      chatName: chat && (await nameOfChat(ctx, chat.address)),
      chosenIn: chat?.mode && chat.id,
    };
  });
  const otherChats = [...known]
    .filter(([chatId]) => !hasOwnMode(chatId))
    .slice(0, MOST_OTHER_CHATS)
    .map(async ([chatId, { address }]) => ({ chatId, chatName: await nameOfChat(ctx, address) }));
  return {
    title: account ? accountKey(account) : `${section.channel}, every account`,
    at: section,
    general: [
      rowOf(section, replyToMode),
      ...CHAT_TYPES.map((chatType) =>
        rowOf({ ...section, chatType }, replyToModeByChatType?.[chatType]),
      ),
    ],
    chats: await Promise.all(chatRows),
    otherChats: await Promise.all(otherChats),
  };
}

export function modeSections(ctx: Context): Promise<ModeSection[]> {
  const all = [...ctx.accounts.values()];
  const sections = [...new Set(all.map(({ channel }) => channel))].flatMap((channel) => {
    const accounts = all.filter((account) => account.channel === channel);
    const own = accounts.map(({ accountId }) => ({ channel, accountId }));
    const isPlain = own.length === 1 && !own.some((section) => rulesOf(ctx, section));
    if (isPlain) return sectionOf(ctx, { channel }, accounts[0]);
    return [
      sectionOf(ctx, { channel }),
      ...own.map((section, index) => sectionOf(ctx, section, accounts[index])),
    ];
  });
  return Promise.all(sections);
}
