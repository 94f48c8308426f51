/** OpenClaw's `bindings` become `assistant` keys on channels, accounts and chats. */
import type { ChannelConfig, ChannelRules, ChatRules } from "@forkline/core";
import { agentsIn } from "./agents.ts";
import { PLATFORMS, type Platform } from "./platforms.ts";
import type { Note, SourceKey } from "./source-key.ts";

interface BoundChannel {
  platform: Platform;
  /** The channel's section in the new config, and in OpenClaw's. */
  section: ChannelConfig;
  written: SourceKey;
  /** True if the channel's own keys are the bot `default`. */
  isBot: boolean;
}

const OTHERWISE =
  "Its chats go to the assistant of their account. To change that, set assistant on each under chats.";

/** A long id that was written as a number has lost digits. */
const idOf = ({ value }: SourceKey): string =>
  typeof value === "string" || Number.isSafeInteger(value) ? String(value).trim() : "";

/** A binding with no `accountId` is for the default account alone, and one with `*` for all. */
function sectionFor({ section, isBot }: BoundChannel, match: SourceKey): ChannelRules | undefined {
  const id = match.at("accountId").text || "default";
  const named = Object.keys(section.accounts ?? {});
  const ids = isBot ? ["default", ...named] : named;
  if (id === "*" || (ids.length === 1 && (id === "default" || id === ids[0]))) return section;
  if (!ids.includes(id)) return undefined;
  section.accounts ??= {};
  section.accounts[id] ??= {};
  return section.accounts[id];
}

/** The ids of the chats that a binding is for, or the reason why they cannot be known. */
function chatsOf({ platform, written }: BoundChannel, match: SourceKey): string[] | string {
  const peer = match.at("peer");
  if (peer.isSet) {
    const isDirect = /^(direct|dm)$/.test(peer.at("kind").text ?? "");
    if (isDirect && !platform.directChatHasSenderId)
      return "a direct chat has an id of its own here";
    const id = idOf(peer.at("id")).replace(/^(channel|group):/, "");
    return platform.chatId.test(id) ? [id] : "its peer is no whole chat's id";
  }
  const server = idOf(match.at("guildId"));
  const sections = [
    written,
    ...written
      .at("accounts")
      .entries()
      .map(([, account]) => account),
  ];
  const listed = sections
    .flatMap((each) => each.find(`${platform.chatsKey}.${server}.channels`)?.keys ?? [])
    .filter((id) => platform.chatId.test(id));
  return listed.length > 0 ? listed : "the file lists none of its server's channels by id";
}

/** Returns the sections that get the `assistant` key, or the reason why there are none. */
function targetsOf(channel: BoundChannel, match: SourceKey): ChatRules[] | string {
  if (match.at("roles").items().length > 0) return "an assistant is chosen by chat, not by role";
  const isForChats = match.at("peer").isSet || match.at("guildId").isSet;
  const ids = isForChats ? chatsOf(channel, match) : undefined;
  if (typeof ids === "string") return ids;
  const section = sectionFor(channel, match);
  if (!section) return "its channel has no such account";
  if (!ids) {
    const isForAll = match.at("accountId").text === "*" && channel.section.accounts;
    const isAmbiguous = match.at("teamId").isSet && isForAll;
    return isAmbiguous ? "the file does not say which account is in its workspace" : [section];
  }
  return ids.map((id) => {
    const chat = { ...section.chats?.[id] };
    section.chats = { ...section.chats, [id]: chat };
    return chat;
  });
}

/** Of two bindings for one place, the more specific one counts there, and then the earlier. */
function rankOf(binding: SourceKey): number {
  const keys = ["match.peer", "match.guildId", "match.teamId"];
  const rank = [...keys, ""].findIndex((key) => !key || binding.find(key));
  return 2 * rank + Number(binding.find("match.accountId")?.text === "*");
}

export function importBindings(
  root: SourceKey,
  channels: Map<string, Pick<BoundChannel, "section" | "isBot">>,
  note: Note,
): void {
  const agents = agentsIn(root);
  const bindings = root.find("bindings")?.items() ?? [];
  for (const binding of bindings.toSorted((a, b) => rankOf(a) - rankOf(b))) {
    const match = binding.skip().at("match");
    const name = match.at("channel").text?.toLowerCase() ?? "";
    const [imported, platform] = [channels.get(name), PLATFORMS.find((each) => each.name === name)];
    const agent = agents.find(({ id }) => id === binding.at("agentId").text?.toLowerCase());
    if ((binding.at("type").text ?? "route") !== "route") {
      note(binding, "is left out, since it chooses no agent.");
    } else if (!imported || !platform) {
      note(binding, "is left out, since its channel is.");
    } else if (!agent) {
      note(binding, `is left out, since the file has no such agent. ${OTHERWISE}`);
    } else {
      const written = root.at("channels").at(name);
      const targets = targetsOf({ ...imported, platform, written }, match);
      if (typeof targets === "string") note(binding, `is left out, since ${targets}. ${OTHERWISE}`);
      else for (const target of targets) target.assistant ??= agent.name;
    }
  }
}
