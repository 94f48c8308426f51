import type { ChannelRules } from "@forkline/core";
import type { ReplyToMode, Setting, SettingsSchema } from "@forkline/sdk";
import * as z from "zod/mini";
import { list, named, orEmpty, plainName, type Shape, section } from "./shapes.ts";
import {
  address,
  choice,
  decimal,
  exact,
  flag,
  readExact,
  scalar,
  secret,
  type Value,
} from "./values.ts";

const mode = (description: string): Value<ReplyToMode> =>
  choice(["off", "first", "all"], description);

const senderId = scalar({ accepts: { type: ["string", "integer"] } }, (typed, refuse) => {
  const id = readExact(typed);
  if (id === "*") refuse("is no id. To let everyone in, set dmPolicy or groupPolicy to open.");
  if (/,|\s-\s/.test(id)) refuse("holds several ids. Make each an item of the list.");
  return id;
});

const chatId = z
  .string()
  .check(z.regex(/^(?!\*$)/, "is no chat id. For every chat, set the keys on the channel."));

/** Keys that a plugin may declare too, and then has for itself, since older plugins may use them. */
const yieldingRules = {
  assistant: exact("Who answers here: a name under assistants, or default."),
  approvers: list(exact(), "Names under people who may approve tool calls. Default: the owners."),
  followThreads: flag("In the assistant's own threads, read every message. Default: true."),
  wakeWords: list(exact(), "Words that count as a mention at the start of a message."),
  onEdit: choice(["answer", "ignore"], "What an edited message leads to. Default: answer."),
  voiceReplies: choice(
    ["off", "mirror", "always"],
    "When an answer is spoken too; mirror if the question was. Default: off.",
  ),
  whileBusy: choice(
    ["steer", "queue"],
    "Whether a person's next message joins their running turn or waits. Default: steer.",
  ),
};

export const YIELDING_KEYS = Object.keys(yieldingRules);

const chatRules = {
  replyToMode: mode("Which parts of an answer are replies."),
  requireMention: flag("In groups, answer only when addressed. Default: true."),
  groupPolicy: choice(
    ["allowlist", "open", "disabled"],
    "Who is answered in groups. Default: allowlist.",
  ),
};

const chatAllowFrom = list(
  senderId,
  "Only these are answered here: ids, roles or names under people.",
);

const accountRules = {
  enabled: flag("False switches it off, and leaves its other keys unchecked."),
  ...chatRules,
  replyToModeByChatType: section({
    direct: mode("In one-to-one chats."),
    group: mode("In groups."),
    channel: mode("In server and workspace channels."),
  }),
  allowExplicitReplyTagsWhenOff: flag("Whether the model's reply tags count under off."),
  streaming: flag("Show answers as they are written. Default: true."),
  pacing: flag("False lifts write pacing, for a server with no rate limits."),
  dmPolicy: choice(
    ["pairing", "allowlist", "open", "disabled"],
    "Who may send direct messages. Default: pairing.",
  ),
  allowFrom: list(
    senderId,
    "Sender ids that are allowed here, each their own person, or role:<id>.",
  ),
  chats: named(
    orEmpty(section({ ...chatRules, ...yieldingRules, allowFrom: chatAllowFrom })),
    "Rules for single chats, by chat id.",
    chatId,
  ),
};

/** The keys of every channel, which no plugin may declare as its own. */
export const COMMON_KEYS = [...Object.keys(accountRules), "accounts", "plugin"];

export type AccountSection = ChannelRules & Record<string, unknown>;
export type ChannelSection = AccountSection & { accounts?: Record<string, AccountSection> };

export function settingValue({
  type,
  description,
  secret: isSecret,
  schemes,
}: Setting): Value<unknown> {
  switch (type) {
    case "string":
      return isSecret ? secret(description) : exact(description);
    case "url":
      return address(description, schemes ?? ["http", "https", "ws", "wss"]);
    case "number":
      return decimal(description);
    case "boolean":
      return flag(description);
    case "list":
      return list(exact(), description);
    case "section":
      return named(z.unknown(), description);
  }
}

/** A channel's section: the common keys and its plugin's own. */
export function channelSchema(settings: SettingsSchema = {}): Value<ChannelSection> {
  const own: Shape = Object.fromEntries(
    Object.entries(settings).map(([key, setting]) => [key, settingValue(setting)]),
  );
  return section({
    plugin: exact("The plugin's path, or the name of an installed package."),
    ...yieldingRules,
    ...own,
    ...accountRules,
    accounts: named(
      orEmpty(section({ ...yieldingRules, ...own, ...accountRules })),
      "More bots. Each inherits all but credentials.",
      plainName,
    ),
  });
}
