import { createModel } from "@forkline/models";
import { expect, test } from "vitest";
import { emulated, user } from "./chat.ts";

const page = { url: "https://example.org", title: "Example" };
const promptOf = ({ input, cacheRead, cacheWrite }) => input + cacheRead + cacheWrite;

test("without a search the context's size is the usage", async () => {
  const { chat } = await emulated();
  const { usage, contextTokens } = await chat.say("word ".repeat(1000));
  expect(usage.cacheWrite).toBeGreaterThan(1000);
  expect(contextTokens).toBe(promptOf(usage) + usage.output);
});

test.each([1, 5])(
  "after %i searches the sum is charged, but is not the context's size",
  async (rounds) => {
    const { api, chat } = await emulated();
    chat.request.webSearch = true;
    api.script({ search: { ...page, rounds, resultTokens: 6000 }, text: "Found." });
    const searched = await chat.say("word ".repeat(32_000));
    const measured = promptOf((await chat.say("ok")).usage);
    expect(promptOf(searched.usage)).toBeGreaterThan((rounds + 1) * 40_000);
    expect(searched.contextTokens / measured).toBeCloseTo(1, 1);
  },
);

test("a server that reports only its total gets an estimate after a search", async () => {
  const { api, chat } = await emulated();
  chat.request.webSearch = true;
  api.script(
    { search: page, stop: "pause_turn" },
    { search: page, text: "Found.", inputTokens: 333_000 },
  );
  await chat.say("word ".repeat(800));
  const { usage, contextTokens } = await chat.next();
  expect(usage.input).toBe(333_000);
  expect(contextTokens).toBeGreaterThan(1000);
  expect(contextTokens).toBeLessThan(1500);
});

test.each([
  ["stopped", { hold: new Promise(() => {}), holdAfter: 1 }, true],
  ["cut", { cutAfter: 1, cutBy: "error" }, false],
])("a call that is %s has reported its prompt and what it streamed", async (_, reply, stops) => {
  const { api, chat, model } = await emulated();
  api.script({ deltas: ["x".repeat(400), "never sent"], inputTokens: 77, ...reply });
  const stop = new AbortController();
  const reports = [];
  const call = model.respond(
    { ...chat.request, messages: [user("hi")] },
    {
      signal: stop.signal,
      onText: () => stops && stop.abort(),
      onUsage: (usage) => reports.push(usage),
    },
  );
  await expect(call).rejects.toThrow();
  expect(reports[0]).toEqual({ input: 77, output: 1, cacheRead: 0, cacheWrite: 0 });
  expect(reports.at(-1)).toEqual({ input: 77, output: 100, cacheRead: 0, cacheWrite: 0 });
});

test.each(["anthropic", "echo"])("%s's last report is the reply's usage", async (provider) => {
  const { options, chat } = await emulated();
  const model = await createModel({ ...options, provider });
  const reports = [];
  const { usage } = await model.respond(
    { ...chat.request, messages: [user("hi")] },
    { signal: new AbortController().signal, onUsage: (report) => reports.push(report) },
  );
  expect(reports[0].output).toBeLessThan(usage.output);
  expect(reports.at(-1)).toEqual(usage);
});
