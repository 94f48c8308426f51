import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { startWorld } from "../support/setup.ts";

const readme = readFileSync(new URL("../../README.md", import.meta.url), "utf8");

test("the README's conversation is what a person sees", async () => {
  const world = await startWorld({ config: { channels: { telegram: { replyToMode: "first" } } } });
  const chat = world.direct("telegram");
  const lines = [...readme.matchAll(/^bot {2}(↪ )?(.*?)(?: ….*)?$/gm)];
  const [lisbon, porto, , train, , later] = lines.map(([, , text]) => text);
  world.model.script(lisbon, porto, train, later);

  const question = await chat.say("Plan a weekend in Lisbon");
  const first = { ...(await chat.next(lisbon)) };
  await chat.edit(question, "Plan a weekend in Porto");
  await chat.driver.until(() => chat.messages().some(({ text }) => text === porto));
  const result = await chat.ask("/bg Find a train", train);
  await chat.ask("Is there a later one?", later, { replyTo: result.id });

  expect([first, ...chat.messages()].map(({ text, replyToId }) => [!!replyToId, text])).toEqual(
    lines.map(([, isReply, text]) => [!!isReply, expect.stringContaining(text)]),
  );
});
