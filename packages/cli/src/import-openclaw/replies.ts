import type { ChannelRules, ChatRules } from "@forkline/core";
import type { ReplyToMode } from "@forkline/sdk";
import type { Platform } from "./platforms.ts";
import type { Lookup, Note, SourceKey } from "./source-key.ts";

/** When the assistant answers, and which parts are replies. */
export function readReplyRules(get: Lookup, platform: Platform, note: Note): ChannelRules {
  const modeOf = (key: SourceKey): ReplyToMode | undefined => {
    if (key.text === "off" || key.text === "first" || key.text === "all") return key.text;
    if (key.text === "batched") {
      note(key, "batched becomes first, the nearest mode.");
      return "first";
    }
    if (key.isSet) note(key, "is not a known reply mode, and is left out.");
    return undefined;
  };
  const flagOf = (key: SourceKey): boolean | undefined => {
    if (typeof key.value === "boolean") return key.value;
    if (key.isSet) note(key, "is neither true nor false, and is left out.");
    return undefined;
  };

  const chats: Record<string, ChatRules> = {};
  let everyChat: ChatRules = {};
  for (const { chat = "", layers } of platform.groups(get(platform.chatsKey))) {
    if (chat !== "*" && !platform.chatId.test(chat)) continue;
    const innermost = <T>(key: string, read: (key: SourceKey) => T | undefined): T | undefined =>
      layers.map((layer) => read(layer.at(key))).findLast((value) => value !== undefined);
    const rules = {
      replyToMode: innermost("replyToMode", modeOf),
      requireMention: innermost("requireMention", flagOf),
    };
    if (chat === "*") everyChat = rules;
    else if (Object.values(rules).some((value) => value !== undefined)) chats[chat] = rules;
  }

  const byType = get("replyToModeByChatType");
  const replyToModeByChatType = {
    direct: modeOf(byType.at("direct")) ?? modeOf(get("dm.replyToMode")),
    group: everyChat.replyToMode ?? modeOf(byType.at("group")),
    channel: everyChat.replyToMode ?? modeOf(byType.at("channel")),
  };
  const requireMention = flagOf(get("requireMention"));
  return {
    // An unset mode is off in OpenClaw, but the plugin's default in Forkline.
    replyToMode: modeOf(get("replyToMode")) ?? "off",
    ...(Object.values(replyToModeByChatType).some(Boolean) && { replyToModeByChatType }),
    streaming: readStreaming(get),
    requireMention: everyChat.requireMention ?? requireMention,
    ...(Object.keys(chats).length > 0 && { chats }),
  };
}

/** Versions of OpenClaw write this as a flag, as a mode, or as a section with a mode. */
function readStreaming(get: Lookup): boolean | undefined {
  const key = get("streaming", "streamMode");
  const { value } = key.keys.length > 0 ? key.at("mode") : key;
  return value === undefined ? undefined : value !== false && value !== "off";
}
