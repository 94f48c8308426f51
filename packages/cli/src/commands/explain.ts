import {
  allowsTagsWhenOff,
  channelName,
  chatKey,
  DEFAULT_ASSISTANT,
  explainReplyToMode,
  findRule,
  sampleTurn,
} from "@forkline/core";
import { type AccountConfig, BUNDLED_CHANNELS, loadBundledPlugin } from "@forkline/gateway";
import type { ChatType } from "@forkline/sdk";
import { type Command, Option } from "commander";
import { configOf, JSON_OPTION, print, withStore } from "../context.ts";
import { Refusal } from "../failure.ts";

interface Options {
  account?: string;
  chatType?: ChatType;
  chat?: string;
}

async function explain(typed: string, options: Options, command: Command): Promise<void> {
  const config = await configOf(command);
  const channel = channelName(typed);
  const isAsked = ({ channel: name, id }: AccountConfig): boolean =>
    name === channel && id === (options.account ?? id);
  const plugin =
    config.accounts.find(isAsked)?.plugin ??
    config.plugins.get(channel) ??
    (BUNDLED_CHANNELS.includes(channel) ? await loadBundledPlugin(channel) : undefined);
  if (!plugin) {
    const known = new Set([...config.plugins.keys(), ...BUNDLED_CHANNELS]);
    throw new Refusal(`There is no channel named ${typed}. Choose from: ${[...known].join(", ")}.`);
  }
  const accounts = config.accounts
    .filter((account) => account.channel === channel)
    .map(({ id }) => id);
  const { account: accountId = accounts[0] ?? "default", chat: chatId } = options;
  if (accountId !== "default" && !accounts.includes(accountId)) {
    throw new Refusal(
      `${channel} has no account named ${accountId}. It has: ${accounts.join(", ") || "none"}.`,
    );
  }

  const key = chatId && chatKey({ channel, accountId, place: { chatId } });
  const chat = key ? await withStore(config, (store) => store.get("places", key)) : undefined;
  const chatType = options.chatType ?? chat?.address.place.chatType ?? "group";
  const plugins = new Map([[channel, plugin]]);
  const query = { channel, accountId, chatType, chatId, chosen: chat?.mode };
  const { replyToMode, source } = explainReplyToMode(config.core, query, plugins);
  const tagsWhenOff = allowsTagsWhenOff(channel, { plugins, config: config.core, accountId });
  const { style } = plugin.threading;
  const sample = sampleTurn(replyToMode, style, tagsWhenOff);

  const at = { channel, accountId, place: { chatId: chatId ?? "", chatType } };
  const chosen = findRule(config.core, at, "assistant");
  const assistant = chosen?.value ?? DEFAULT_ASSISTANT;
  const assistantSource = chosen?.path ?? "default";

  const reply = style === "thread" ? "in the thread" : "a reply";
  print(
    command,
    {
      channel,
      accountId,
      chatType,
      assistant,
      assistantSource,
      replyToMode,
      source,
      style,
      allowExplicitReplyTagsWhenOff: tagsWhenOff,
      sample,
    },
    [
      `${channel}, account ${accountId}, ${chatType}${chatId ? ` ${chatId}` : ""}`,
      `Assistant: ${assistant} (${chosen ? `chosen by ${chosen.path}` : "no key chooses another"})`,
      `Reply mode: ${replyToMode}`,
      `Set by: ${source}`,
      "",
      "A sample turn:",
      ...sample.map(
        ({ part, isReply }) => `  ${part.padEnd(32)} ${isReply ? reply : `not ${reply}`}`,
      ),
    ],
  );
}

export function addExplain(program: Command): void {
  program
    .command("explain <channel>")
    .description(
      "show the assistant and reply mode in force, the keys that set them, and a sample turn",
    )
    .option("--account <id>", "an account of the channel")
    .addOption(
      new Option("--chat-type <type>", "default: the chat's, else group").choices([
        "direct",
        "group",
        "channel",
      ]),
    )
    .option("--chat <id>", "one chat")
    .option(...JSON_OPTION)
    .action(explain);
}
