import { createModel } from "@forkline/models";
import fc from "fast-check";
import { expect, test } from "vitest";
import { chatWith, emulated, shapeOf, tool, user } from "./chat.ts";

const thinkers = (api) =>
  shapeOf(api)
    .filter((_, index) => index % 2 === 1)
    .map((shape) => shape.includes("thinking"));
const note = { type: "file", name: "a.txt", mediaType: "text/plain", bytes: Buffer.from("note") };

test("thinking is handed back through a tool call and later turns", async () => {
  const { api, chat } = await emulated();
  api.script({ calls: [{ name: "clock" }] });
  await chat.answer((await chat.say("time?")).calls);
  await chat.say("thanks");
  expect(shapeOf(api)).toEqual([
    "text",
    "thinking tool_use",
    "tool_result",
    "thinking text",
    "text",
  ]);
  expect(api.refused).toEqual([]);
});

test("after a compaction the kept turns are accepted, also after a restart", async () => {
  const { api, options, chat } = await emulated();
  for (const words of ["one", "two", "three"]) await chat.say(words);
  chat.request.messages.splice(0, 2, user("[Summary: one.]"));
  await chat.say("four");
  expect(thinkers(api)).toEqual([false, false]);

  const restarted = chatWith(await createModel(options), chat.request);
  await restarted.say("five");
  expect(thinkers(api)).toEqual([false, false, true]);
  expect(api.refused).toEqual([]);
});

test.each([
  ["system prompt", { system: "Be kind." }],
  ["tool list", { tools: [tool("clock")] }],
  ["model", { model: "claude-opus-5-6" }],
])("a changed %s leaves earlier thinking out, even once it is changed back", async (_, change) => {
  const { api, chat } = await emulated();
  const { system, tools, model } = chat.request;
  await chat.say("one");
  Object.assign(chat.request, change);
  await chat.say("two");
  expect(thinkers(api)).toEqual([false]);
  Object.assign(chat.request, { system, tools, model });
  await chat.say("three");
  await chat.say("four");
  expect(thinkers(api)).toEqual([false, false, true]);
  expect(api.refused).toEqual([]);
});

test("a dropped file leaves earlier thinking out", async () => {
  const { api, chat } = await emulated();
  chat.request.messages.push({ role: "user", content: [note] });
  await chat.say("read this");
  chat.request.messages[0] = user("[a.txt was refused]");
  await chat.say("and now?");
  expect(thinkers(api)).toEqual([false]);
  expect(api.refused).toEqual([]);
});

test("a change of effort, or a reply from another provider, keeps the thinking", async () => {
  const { api, chat } = await emulated();
  await chat.say("one");
  const foreign = { role: "assistant", text: "echo", calls: [], raw: { provider: "other" } };
  chat.request.messages.push(user("two"), foreign);
  chat.request.effort = "high";
  await chat.say("three");
  expect(thinkers(api)).toEqual([true, false]);
});

test("thinking that the API refuses all the same is dropped once, and stays dropped", async () => {
  const { api, chat } = await emulated();
  chat.request.messages.push({ role: "user", content: [note] });
  await chat.say("one");
  chat.request.messages[0].content = [{ ...note, bytes: Buffer.from("NOTE") }];
  expect((await chat.say("two")).text).toBe("You said: two");
  await chat.say("three");
  expect(thinkers(api)).toEqual([false, true]);
  expect(api.refused).toMatchObject([
    { message: expect.stringContaining("different conversation") },
  ]);
});

test("no sequence of turns, changes and compactions makes a request that is refused", async () => {
  const { api, model } = await emulated();
  const search = { url: "https://example.org", title: "Example" };
  const turn = (reply) => (chat) => {
    api.script(reply);
    return chat.say("hi");
  };
  const steps = {
    say: turn("hello"),
    empty: turn(""),
    emptyAndAskAgain: async (chat) => (await steps.empty(chat)) && chat.next(),
    truncated: turn({ text: "so", calls: [{ name: "a", json: '{"x' }], stop: "max_tokens" }),
    call: async (chat) => chat.answer((await turn({ calls: [{ name: "a" }] })(chat)).calls),
    search: turn({ search, text: "found" }),
    pauseAndStop: turn({ search, stop: "pause_turn" }),
    pauseAndResume: async (chat) => (await steps.pauseAndStop(chat)) && chat.next(),
    unanswered: ({ request }) => request.messages.push(user("hello?")),
    toggleSearch: ({ request }) => Object.assign(request, { webSearch: !request.webSearch }),
    toggleSystem: ({ request }) => Object.assign(request, { system: request.system ? "" : "Hi." }),
    compact({ request: { messages } }) {
      const cut = messages.findLastIndex(({ role }) => role === "user");
      messages.splice(0, Math.max(cut, 0), user("[Summary]"));
    },
  };
  const scripts = fc.array(fc.constantFrom(...Object.keys(steps)), { minLength: 6, maxLength: 12 });
  await fc.assert(
    fc.asyncProperty(scripts, async (script) => {
      api.refused.length = 0;
      const chat = chatWith(model, { webSearch: true });
      for (const name of [...script, "say"]) await steps[name](chat);
      expect(api.refused).toEqual([]);
    }),
    { seed: 4, numRuns: 60 },
  );
});

test("words hidden ahead of a tool call come once the empty reply is followed up", async () => {
  const { api, chat } = await emulated();
  api.script({ hiddenText: "It is noon.", calls: [{ name: "clock" }] });
  const hidden = await chat.say("time?");
  expect([hidden.text, (await chat.answer(hidden.calls)).text]).toEqual(["", ""]);
  expect((await chat.next()).text).toBe("It is noon.");
  await chat.say("thanks");
  expect(shapeOf(api).slice(2)).toEqual(["tool_result text", "thinking text", "text"]);
  expect(api.refused).toEqual([]);
});
