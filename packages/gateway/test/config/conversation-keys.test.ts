import { ruleAt } from "@forkline/core";
import { expect, test } from "vitest";
import { load, pluginSource, problemsOf, WITH_CHAT } from "./folder.ts";

const at = (accountId, chatId) =>
  ({ channel: "chat", accountId, place: { chatId, chatType: "group" } }) as const;

test("the keys for writing again and silence work on a channel, an account and a chat", async () => {
  const { core } = await load(`${WITH_CHAT}    wakeWords: ada
    accounts: { work: { token: work-token, whileBusy: queue } }
    chats: { quiet: { followThreads: false, wakeWords: [] } }`);
  const rulesAt = (...where: [string, string]) =>
    (["wakeWords", "whileBusy", "followThreads"] as const).map((key) =>
      ruleAt(core, at(...where), key),
    );
  expect(rulesAt("default", "any")).toEqual([["ada"], "steer", true]);
  expect(rulesAt("work", "quiet")).toEqual([[], "queue", false]);
});

test("a wrong whileBusy names the choices", async () => {
  expect(await problemsOf(`${WITH_CHAT}    whileBusy: interrupt`)).toEqual([
    expect.stringMatching(/whileBusy: .*steer.*queue/),
  ]);
});

test("a plugin's own setting of the same name stays the plugin's", async () => {
  const own = `settings: { wakeWords: { type: "string", description: "" } }`;
  const files = { "chat.mjs": pluginSource(own) };
  const { core, accounts } = await load(`${WITH_CHAT}    wakeWords: hey there`, { files });
  expect(accounts[0].settings).toEqual({ wakeWords: "hey there" });
  expect(ruleAt(core, at("default", "any"), "wakeWords")).toEqual([]);
});
