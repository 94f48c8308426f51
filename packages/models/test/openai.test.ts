/** The ways of Chat Completions servers, and of the small models behind them. */
import { LLMock } from "@copilotkit/aimock";
import { createProvider, diagnoseModel } from "@forkline/models";
import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { serveOnLoopback } from "../../testkit/src/loopback.ts";
import { ThinkTagFilter } from "../src/openai/think-tags.ts";
import { chatWith, emulatedOpenAi, tool } from "./chat.ts";
import { SERVERS } from "./openai-emulator.ts";

test.each([
  ["<think>Secret</think>\n\nAnswer", "Answer"],
  ["\n <thinking>\nSecret <b>\n</thinking>\nAnswer </think>", "Answer </think>"],
  ["<think></think>Answer", "Answer"],
  ["<think>Secret, and never closed", ""],
  ["<thi", "<thi"],
  ["<thin> is no tag", "<thin> is no tag"],
  ["Write <think>this</think> to reason", "Write <think>this</think> to reason"],
  ["It ends with `</think>`.", "It ends with `</think>`."],
  ["```\n</think>\n```", "```\n</think>\n```"],
])("%j shows as %j, however it is cut into pieces", (text, answer) => {
  const property = fc.property(fc.uniqueArray(fc.nat(text.length)), (points) => {
    const filter = new ThinkTagFilter(false);
    const cuts = [0, ...points.sort((a, b) => a - b)];
    const shown = cuts.map((cut, index) => filter.push(text.slice(cut, cuts[index + 1])));
    expect([shown.join("") + filter.end(false), filter.answer]).toEqual([answer, answer]);
  });
  fc.assert(property, { seed: 1, numRuns: 30 });
});

test("reasoning with no opening tag is not the answer, and is held back from then on", async () => {
  const { api, chat } = await emulatedOpenAi({ server: "vllm" });
  const reply = { deltas: ["Secret\n</th", "ink>\n\n", "Answer"] };
  api.script(reply, reply, { text: "Secret", finish: "length" }, "Plain");
  expect((await chat.say("one")).text).toBe("Answer");
  expect([(await chat.say("two")).text, chat.deltas]).toEqual(["Answer", ["Answer"]]);
  expect((await chat.say("three")).text).toBe("");
  expect((await chat.say("four")).text).toBe("Plain");
});

test("reasoning goes back with its tool call, to its own model only", async () => {
  const { api, chat } = await emulatedOpenAi({ server: "openrouter", models: ["qwen3", "other"] });
  chat.request.tools = [tool("now")];
  api.script({ calls: [{ name: "now" }], reasoning: "I need the time" });
  await chat.answer((await chat.say("when?")).calls);
  expect(api.requests[1].body.messages[2].reasoning_details).toEqual([
    { type: "reasoning.text", text: "I need the time", index: 0 },
  ]);
  chat.request.model = "other";
  await chat.say("and now?");
  expect(api.requests[2].raw).not.toContain("I need the time");
});

test.each(["llama.cpp", "ollama"])(
  "%s: odd arguments are read, and broken ones never guessed",
  async (server) => {
    const { api, model } = await emulatedOpenAi({ server });
    const go = () => chatWith(model, { model: "qwen3" }).say("go");
    const readable = {
      "": {},
      null: {},
      '"{\\"a\\":1}"': { a: 1 },
      '{"a":"\\ud83d"}': { a: "\ufffd" },
    };
    const broken = ['{"path":"/a","dryRun":tr', "{'a': 1}", "[1]", "7", '{"a":1}{"a":2}'];
    for (const [json, input] of Object.entries(readable)) {
      api.script({ calls: [{ name: "run", json, id: "1" }] });
      expect((await go()).calls).toEqual([{ id: "1", name: "run", input }]);
    }
    for (const json of broken) {
      api.script({ calls: [{ name: "run", json }] });
      expect((await go()).calls).toMatchObject([
        { input: {}, problem: expect.stringContaining(json) },
      ]);
    }
    const twins = [1, 2].map((a) => ({ name: "run", input: { a }, id: "same" }));
    api.script({ calls: twins }, { calls: twins, finish: "length" });
    expect((await go()).calls).toEqual(twins);
    expect(await go()).toMatchObject({ calls: [], stop: "length" });
  },
);

test("a server that reports no usage is charged an estimate", async () => {
  const { api, chat } = await emulatedOpenAi();
  api.script({ text: "a".repeat(400), usage: false });
  const { usage } = await chat.say("word ".repeat(800));
  expect(usage.output).toBe(100);
  expect(usage.input).toBeGreaterThanOrEqual(1000);
});

test.each(SERVERS)(
  "%s: a model that takes no tools answers without them, and is told so",
  async (server) => {
    const { api, chat } = await emulatedOpenAi({ server, tools: false });
    chat.request.tools = [tool("now")];
    await chat.say("one");
    await chat.say("two");
    expect(api.requests[1].body.tools).toBeUndefined();
    expect(api.requests[1].text).toContain("You have no tools");
    // Only vLLM does not say beforehand what it takes.
    expect(api.refused).toHaveLength(server === "vllm" ? 1 : 0);
  },
);

test.each([
  ["reasoning_effort", '"qwen3" does not support thinking'],
  ["stream_options", "Unknown parameter: stream_options"],
  ["max_tokens", "Invalid max_tokens value, the valid range is [1, 8192]"],
])("%s is left out once the server has refused it", async (field, message) => {
  const { api, chat } = await emulatedOpenAi();
  chat.request.effort = "max";
  api.script({ status: 400, message }, "Fine");
  expect((await chat.say("hi")).text).toBe("Fine");
  expect(api.requests.map(({ body }) => field in body)).toEqual([true, false]);
});

test.each(SERVERS)("%s: a text-only model is known as such, or its refusal is", async (server) => {
  const { model, chat } = await emulatedOpenAi({ server });
  expect(await model.inputs("qwen3")).toEqual(server === "vllm" ? ["text", "image"] : ["text"]);
  const image = { type: "file", name: "a.png", mediaType: "image/png", bytes: Buffer.from("png") };
  chat.request.messages.push({ role: "user", content: [image] });
  await expect(chat.next()).rejects.toMatchObject({ kind: "attachment" });
});

test("Ollama's window is its default until the model has been seen loaded", async () => {
  vi.useFakeTimers({ toFake: ["Date"] });
  onTestFinished(() => vi.useRealTimers());
  const { api, model, options } = await emulatedOpenAi({ server: "ollama", isUnloaded: true });
  expect(await model.contextWindow("qwen3")).toBe(4096);
  expect((await diagnoseModel(options, ["qwen3"]))[1].fix).toMatch(/OLLAMA_CONTEXT_LENGTH/);
  for (const isUnloaded of [false, true]) {
    api.options.isUnloaded = isUnloaded;
    vi.advanceTimersByTime(3_600_000);
    expect(await model.contextWindow("qwen3")).toBe(32_768);
  }
  api.options.isUnloaded = false;
  const [, warning] = await diagnoseModel({ ...options, contextWindow: 65_536 }, ["qwen3"]);
  expect(warning.message).toContain("only 32,768");
  const hopeful = await createProvider({ ...options, contextWindow: 65_536 });
  expect(await hopeful.contextWindow("qwen3")).toBe(32_768);
});

test.each(["openai", "anthropic"])(
  "api: %s gets none of this machine's credentials",
  async (kind) => {
    onTestFinished(() => vi.unstubAllEnvs());
    for (const maker of ["OPENAI", "ANTHROPIC"]) {
      for (const name of ["API_KEY", "ADMIN_KEY", "AUTH_TOKEN", "ORG_ID"])
        vi.stubEnv(`${maker}_${name}`, "leak");
      vi.stubEnv(`${maker}_CUSTOM_HEADERS`, "X-Api-Key: leak\nAuthorization: leak");
    }
    for (const apiKey of ["", "its-own-key"]) {
      const { api, chat } = await emulatedOpenAi({ apiKey }, { api: kind });
      await chat.say("hi").catch(() => {});
      expect(JSON.stringify(api.headers)).toContain(apiKey || "host");
      expect(JSON.stringify(api.headers)).not.toMatch(/leak|unused/);
    }
  },
);

test("the address may be the bare server or the whole route, and a web page is named as wrong", async () => {
  const { api, options } = await emulatedOpenAi();
  const ask = async (baseUrl) => chatWith(await createProvider({ ...options, baseUrl })).say("hi");
  for (const url of [new URL(api.url).origin, `${api.url}/`, `${api.url}/chat/completions`]) {
    expect((await ask(url)).text).toBe("Local: hi");
  }
  const site = await serveOnLoopback(({ response }) =>
    response.writeHead(200, { "content-type": "text/html" }).end("<html>"),
  );
  onTestFinished(() => site.close());
  await expect(ask(site.url)).rejects.toThrow("Check providers.local.baseUrl");
});

test("a mock that others wrote gives text and tool calls", async () => {
  const mock = new LLMock({ port: 0, host: "127.0.0.1" });
  mock.onMessage("weather", { toolCalls: [{ name: "weather", arguments: '{"city":"Oslo"}' }] });
  mock.onMessage("hello", { content: "Hello there, from a mock." });
  await mock.start();
  onTestFinished(() => mock.stop());
  const model = await createProvider({ name: "mock", api: "openai", baseUrl: mock.url });
  expect((await chatWith(model).say("hello")).text).toBe("Hello there, from a mock.");
  expect((await chatWith(model).say("weather")).calls).toMatchObject([{ input: { city: "Oslo" } }]);
});
