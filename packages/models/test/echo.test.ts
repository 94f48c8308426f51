import { createModel } from "@forkline/models";
import { expect, test } from "vitest";
import { chatWith } from "./chat.ts";

const echo = await createModel({ provider: "echo" });

test("echo says what it is, shows the history that it sees, and repeats the person", async () => {
  const chat = chatWith(echo);
  const first = await chat.say("Plan a trip");
  expect(first.text).toMatch(/not a language model.*ANTHROPIC_API_KEY.*1 message /s);
  const texts = ["[Monday, Sam]", "> an earlier\n>\n> answer\n\nto Oslo"];
  chat.request.messages.push({
    role: "user",
    content: texts.map((text) => ({ type: "text", text })),
  });
  const second = await chat.next();
  expect(second.text).toMatch(/3 messages.*“Plan a trip”.*You said: to Oslo$/s);
  expect(chat.deltas.length).toBeGreaterThan(1);
  expect(chat.deltas.join("")).toBe(second.text);
  expect(second.usage.input).toBeGreaterThan(first.usage.input);
});

test.each([
  ["title", "Plan a trip\n\nI am the echo provider", "Plan a trip"],
  ["title", "one two three four five six\n\nanswer", "one two three four five"],
  ["title", "", "Untitled"],
  ["summary", "x".repeat(500), `Earlier messages, starting with “${"x".repeat(60)}”.`],
])("echo's %s is short", async (purpose, words, expected) => {
  expect((await chatWith(echo, { purpose }).say(words)).text).toBe(expected);
});

test("echo stops when it is told to", async () => {
  const reason = new Error("stopped");
  await expect(chatWith(echo).say("hi", AbortSignal.abort(reason))).rejects.toBe(reason);
});
