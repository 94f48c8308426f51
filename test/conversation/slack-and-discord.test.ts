import { expect, test } from "vitest";
import { startWorld } from "../support/setup.ts";

test("on Slack a streamed answer of 26 headed sections is split, and keeps its headings", async () => {
  const world = await startWorld({ apps: ["slack"] });
  const chat = world.direct("slack");
  const deltas = Array.from({ length: 26 }, (_, n) => `## Title ${n}\n\nText ${n}\n\n`);
  const hold = chat.next("Title 0");
  world.model.script({ deltas, hold, holdAfter: 20 });
  await chat.say("List them");
  await hold;
  const parts = await chat.settle();
  expect(parts).toHaveLength(2);
  expect(parts.map(({ text }) => text).join("\n\n")).toBe(deltas.join("").trim());
  expect(world.refused()).toEqual([]);
});

test("on Slack a stranger's pairing message has real paragraphs, and USLACK gets none", async () => {
  const world = await startWorld({ apps: ["slack"] });
  const { slack } = world.apps;
  slack.write(slack.direct("USLACK"), { user: "USLACK", text: "A notice from Slack" });
  const { text } = await world.direct("slack", 3).ask("hi", "pairing code");
  expect(text).toContain("\n\n");
  expect(text).not.toContain("&#");
  await world.direct("slack").ask("and a round trip");
  expect(slack.messages()).toHaveLength(2);
});

test("on Slack an answer outlasts a migration and a failed edit, and shows once", async () => {
  const world = await startWorld({ apps: ["slack"] });
  const { slack } = world.apps;
  const chat = world.direct("slack");
  slack.failMethod("chat.postMessage", { kind: "refusal", code: "team_added_to_org" });
  slack.failMethod("chat.update", { kind: "refusal", code: "update_failed" });
  const hold = chat.next("First");
  world.model.script({ deltas: ["First words ", "and the last"], hold, holdAfter: 1 });
  await chat.say("Go");
  await hold;
  expect(await chat.settle()).toMatchObject([{ text: "First words and the last" }]);
});

test("a Discord command where the bot cannot post does not reach the model", async () => {
  const world = await startWorld({ apps: ["discord"] });
  const { discord } = world.apps;
  const { place, from } = world.group("discord");
  const id = await discord.command(place, from, "bg", "a secret task", { app_permissions: "1024" });
  const answer = await discord.until(() => discord.world.interactions.get(id).answer);
  expect(answer.data.content).toContain("Send Messages");
  await world.direct("discord").ask("a round trip");
  expect(JSON.stringify(world.model.requests)).not.toContain("a secret task");
});
