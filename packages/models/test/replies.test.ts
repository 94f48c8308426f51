import { LLMock } from "@copilotkit/aimock";
import { createModel } from "@forkline/models";
import { serveOnLoopback } from "@forkline/testkit";
import { expect, onTestFinished, test, vi } from "vitest";
import { chatWith, emulated, tool, user } from "./chat.ts";

const never = new Promise(() => {});
const call = { name: "a", input: { city: "Oslo" } };

test("text is passed on as it comes, and calls are gathered", async () => {
  const { api, chat } = await emulated();
  api.script({ deltas: ["Let me ", "see."], calls: [call, { name: "b" }], inputTokens: 77 });
  expect(await chat.say("weather?")).toMatchObject({
    text: "Let me see.",
    stop: "tools",
    calls: [call, { name: "b", input: {} }],
    usage: { input: 77, cacheRead: 0 },
  });
  expect(chat.deltas).toEqual(["Let me ", "see."]);
});

test.each([
  [{ stop: "end_turn" }, { stop: "end" }],
  [{ stop: "stop_sequence" }, { stop: "end" }],
  [{ stop: "tool_use" }, { stop: "end" }],
  [{ stop: "a_future_reason" }, { stop: "end" }],
  [{ stop: "max_tokens", calls: [call, { name: "b", json: '{"ci' }] }, { stop: "length" }],
  [{ stop: "model_context_window_exceeded", calls: [call] }, { stop: "window" }],
  [{ stop: "schema_enforcement_failed", calls: [call] }, { stop: "malformed" }],
  [{ calls: [call, { name: "b", json: "[1]" }] }, { stop: "malformed" }],
  [
    { stop: "refusal", message: "Not that.", calls: [call] },
    { stop: "refusal", detail: "Not that." },
  ],
])("%j gives %j and no calls, now or in the next request", async (reply, expected) => {
  const { api, chat } = await emulated();
  api.script({ text: "Well", ...reply });
  expect(await chat.say("one")).toMatchObject({ ...expected, text: "Well", calls: [] });
  await chat.say("two");
  expect(api.requests[1].raw).not.toContain("tool_use");
  expect(api.refused).toEqual([]);
});

test.each([
  [
    { status: 429, retryAfter: 7 },
    { kind: "busy", retryAfterMs: 7000 },
  ],
  [{ status: 500 }, { kind: "busy", retryAfterMs: undefined }],
  [{ status: 529 }, { kind: "busy" }],
  [{ cutAfter: 1 }, { kind: "busy" }],
  [{ cutAfter: 2 }, { kind: "busy" }],
  [{ cutAfter: 1, cutBy: "reset" }, { kind: "busy" }],
  [{ cutAfter: 1, cutBy: "error" }, { kind: "busy" }],
  [{ status: 413 }, { kind: "too-long" }],
  [{ status: 402 }, { kind: "rejected" }],
  [{ status: 400, message: "This model takes no image tool" }, { kind: "rejected" }],
])("%j fails with %j after one attempt", async (reply, expected) => {
  const { api, chat } = await emulated();
  api.script({ deltas: ["a", "b"], ...reply });
  await expect(chat.say("hi")).rejects.toMatchObject({ name: "ModelError", ...expected });
  expect(api.requests).toHaveLength(1);
});

test("a prompt beyond the window is too long", async () => {
  const { chat } = await emulated({ window: 100 });
  await expect(chat.say("word ".repeat(100))).rejects.toMatchObject({ kind: "too-long" });
});

test.each([
  ["before its headers", { hold: never, status: 500 }],
  ["inside its stream", { hold: never }],
])("a server that falls silent %s is busy", async (_, reply) => {
  const { api, chat } = await emulated({}, { silenceMs: 200 });
  api.script(reply);
  const message = "The model's server stopped answering.";
  await expect(chat.say("hi")).rejects.toMatchObject({ kind: "busy", message });
});

test("pings count as life", async () => {
  const { api, chat, model } = await emulated({}, { silenceMs: 700 });
  let release = () => {};
  const hold = new Promise((resolve) => {
    release = resolve;
  });
  api.script({ text: "late", hold, pingEveryMs: 20 }, { hold: never });
  const pinged = chat.say("hi");
  await api.until(() => api.requests.length === 1);
  // A silent call that starts later has timed out, so the pinged one has outlasted the limit too.
  await expect(chatWith(model).say("hi")).rejects.toThrow("stopped answering");
  release();
  expect((await pinged).text).toBe("late");
});

test("an abort ends the request, and is no model error", async () => {
  const { api, chat, model } = await emulated();
  api.script({ deltas: ["a", "b"], hold: never, holdAfter: 1 });
  chat.request.messages.push(user("hi"));
  const stop = new AbortController();
  const reason = new Error("stopped");
  const reply = model.respond(chat.request, {
    signal: stop.signal,
    onText: () => stop.abort(reason),
  });
  await expect(reply).rejects.toBe(reason);
  await api.until(() => api.requests[0].abandoned);
});

test("a server that is not there is busy", async () => {
  const { api, chat } = await emulated();
  await api.close();
  const message = expect.stringContaining("ECONNREFUSED");
  await expect(chat.say("hi")).rejects.toMatchObject({ kind: "busy", message });
});

test.each([
  [{ apiKey: "sk-wrong" }, {}, /key was refused.*ANTHROPIC_API_KEY/],
  [{ apiKey: "sk-two\nlines" }, {}, /character that no key has/],
  [{}, { model: "claude-sonet" }, /"claude-sonet" was not found. Check/],
])("%j %j is rejected with the fix", async (options, settings, pattern) => {
  const { chat } = await emulated({}, options);
  Object.assign(chat.request, settings);
  const message = expect.stringMatching(pattern);
  await expect(chat.say("hi")).rejects.toMatchObject({ kind: "rejected", message });
});

test("a key that the server repeats is kept out of the error", async () => {
  const { api, chat } = await emulated();
  api.script({ status: 403, message: `${api.apiKey} may not\ndo that.` });
  await expect(chat.say("hi")).rejects.toThrow("request: [redacted] may not do that.");
});

test("a local server needs no key, and is not sent one from the environment", async () => {
  vi.stubEnv("ANTHROPIC_API_KEY", "sk-from-the-environment");
  onTestFinished(() => vi.unstubAllEnvs());
  const { api } = await emulated({ apiKey: "" });
  const chat = chatWith(await createModel({ provider: "anthropic", baseUrl: `${api.url}/v1/` }));
  expect((await chat.say("hi")).text).toBe("You said: hi");
});

test("a baseUrl that serves a web page is rejected", async () => {
  const site = await serveOnLoopback(({ response }) =>
    response.writeHead(200, { "content-type": "text/html" }).end("<p>Welcome"),
  );
  onTestFinished(() => site.close());
  const chat = chatWith(await createModel({ provider: "anthropic", baseUrl: site.url }));
  await expect(chat.say("hi")).rejects.toThrow("Check model.baseUrl");
});

test("text and a tool call work against aimock too", async () => {
  const mock = new LLMock({ port: 0, host: "127.0.0.1" });
  mock.onMessage("hello", { content: "Hi there, how are you today?" });
  mock.onMessage("weather", { toolCalls: [{ name: "a", arguments: '{"city":"Oslo"}' }] });
  await mock.start();
  onTestFinished(() => mock.stop());
  const model = await createModel({ provider: "anthropic", baseUrl: mock.url });
  const chat = chatWith(model, { tools: [tool("a")] });
  expect(await chat.say("hello")).toMatchObject({
    text: "Hi there, how are you today?",
    stop: "end",
  });
  expect(await chat.say("weather")).toMatchObject({ calls: [call], stop: "tools" });
});
