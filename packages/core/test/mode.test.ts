import { explainReplyToMode, resolveReplyToMode } from "@forkline/core";
import discord from "@forkline/plugin-discord";
import slack from "@forkline/plugin-slack";
import telegram from "@forkline/plugin-telegram";
import { expect, test } from "vitest";

const bundled = new Map(Object.entries({ telegram, discord, slack }));

test("each source of the mode gives way to the one before it, and only to that", () => {
  const account = {
    chats: { 7: { replyToMode: "first" } },
    replyToModeByChatType: { group: "off" },
    replyToMode: "first",
  };
  const app = {
    chats: { 7: { replyToMode: "all" } },
    replyToModeByChatType: { group: "all" },
    replyToMode: "off",
    accounts: { work: account },
  };
  const threading = { style: "quote", resolveReplyToMode: () => "first", defaultMode: "off" };
  const query = {
    channel: "app",
    accountId: "work",
    chatType: "group",
    chatId: "7",
    chosen: "off",
  };
  const explain = () =>
    explainReplyToMode({ channels: { app } }, query, new Map([["app", { threading }]]));

  for (const [source, replyToMode, holder, key] of [
    ["/threading", "off", query, "chosen"],
    ["channels.app.accounts.work.chats.7.replyToMode", "first", account, "chats"],
    ["channels.app.chats.7.replyToMode", "all", app, "chats"],
    [
      "channels.app.accounts.work.replyToModeByChatType.group",
      "off",
      account,
      "replyToModeByChatType",
    ],
    ["channels.app.accounts.work.replyToMode", "first", account, "replyToMode"],
    ["channels.app.replyToModeByChatType.group", "all", app, "replyToModeByChatType"],
    ["channels.app.replyToMode", "off", app, "replyToMode"],
    ["plugin resolver", "first", threading, "resolveReplyToMode"],
    ["plugin default", "off", threading, "defaultMode"],
  ]) {
    expect(explain()).toEqual({ source, replyToMode });
    delete holder[key];
  }
  expect(explain()).toEqual({ source: "default", replyToMode: "all" });
});

test.each([
  ["telegram", "off", "first"],
  ["discord", "off", "first"],
  [" Slack ", "off", "all"],
])("%s defaults to %s in a direct chat, and to %s elsewhere", (channel, direct, elsewhere) => {
  const modes = ["direct", "group", "channel"].map((type) =>
    resolveReplyToMode({}, channel, undefined, type, bundled),
  );
  expect(modes).toEqual([direct, elsewhere, elsewhere]);
});

test.each([undefined, "", "unknown", "constructor"])("the channel %j gives all", (channel) => {
  const config = { channels: { telegram: { replyToMode: "off" } } };
  expect(resolveReplyToMode(config, channel, "constructor", "direct", bundled)).toBe("all");
});

test("a plugin's resolver is given its own section, and may pass", () => {
  const resolve = ({ config, accountId }) =>
    config.quiet && accountId === "work" ? "off" : undefined;
  const plugins = new Map([
    ["app", { threading: { style: "quote", resolveReplyToMode: resolve, defaultMode: "first" } }],
  ]);
  const config = { channels: { app: { quiet: true } } };
  expect(resolveReplyToMode(config, "app", "work", "direct", plugins)).toBe("off");
  expect(resolveReplyToMode(config, "app", "home", "direct", plugins)).toBe("first");
});

test.each([
  ["throws", () => JSON.parse("{")],
  ["gives nonsense", () => "sometimes"],
])("a plugin's resolver that %s leaves the choice to its default", (_, resolve) => {
  const plugins = new Map([
    ["app", { threading: { style: "quote", resolveReplyToMode: resolve, defaultMode: "first" } }],
  ]);
  expect(resolveReplyToMode({}, "app", undefined, "direct", plugins)).toBe("first");
});
