/** What core relies on from every provider. */
import { createProvider, diagnoseModel } from "@forkline/models";
import { describe, expect, test } from "vitest";
import { chatWith, emulated, emulatedOpenAi, tool, user } from "./chat.ts";
import { SERVERS } from "./openai-emulator.ts";

const KEY = "sk-contract-key-123456";
const WINDOW = 8000;
const NEVER = new Promise(() => {});
const PNG = {
  type: "file",
  name: "a.png",
  mediaType: "image/png",
  bytes: Buffer.from("\x89PNG..", "latin1"),
};
const NOTES = {
  type: "file",
  name: "a.txt",
  mediaType: "text/plain",
  bytes: Buffer.from("Größe 42"),
};

async function anthropic(providerOptions) {
  const { api } = await emulated({ apiKey: KEY, window: WINDOW, models: ["qwen3"] });
  const options = {
    name: "local",
    api: "anthropic",
    apiKey: KEY,
    baseUrl: api.url,
    ...providerOptions,
  };
  const model = await createProvider(options);
  return { api, options, model, chat: chatWith(model, { model: "qwen3" }) };
}

const openAi = (server) => (providerOptions) =>
  emulatedOpenAi({ server, apiKey: KEY, window: WINDOW, vision: true }, providerOptions);

describe.each([["anthropic", anthropic], ...SERVERS.map((server) => [server, openAi(server)])])(
  "%s",
  (server, start) => {
    test("streams the text and no reasoning, and counts tokens", async () => {
      const { api, chat } = await start();
      api.script({ deltas: ["Hel", "lo"], reasoning: "A private thought" }, "Again");
      const reply = await chat.say("hi \ud83d");
      expect(reply).toMatchObject({ text: "Hello", calls: [], stop: "end" });
      expect(chat.deltas).toEqual(["Hel", "lo"]);
      expect(reply.usage.input + reply.usage.cacheWrite).toBeGreaterThan(0);
      expect(reply.usage.output).toBeGreaterThan(0);
      await chat.say("more");
      expect(api.requests[1].text).toMatch(/hi.*Hello.*more/s);
    });

    test("runs a tool loop with parallel calls, an error and files", async () => {
      const { api, chat } = await start();
      chat.request.tools = [tool("find"), tool("now")];
      const wanted = [
        { name: "find", input: { q: "a" } },
        { name: "find", input: { q: "ü" } },
        { name: "now", input: {} },
      ];
      api.script({ calls: wanted, reasoning: "Look it up" }, "Found");
      const { calls, stop } = await chat.say("find it");
      expect({ calls, stop }).toMatchObject({ calls: wanted, stop: "tools" });
      chat.request.messages.push(
        { role: "tool", callId: calls[0].id, text: "first", content: [PNG, NOTES], isError: false },
        { role: "tool", callId: calls[1].id, text: "broken", isError: true },
        { role: "tool", callId: calls[2].id, text: "", isError: false },
      );
      expect(await chat.next()).toMatchObject({ text: "Found", stop: "end" });
      for (const piece of ["first", "broken", "Größe 42", PNG.bytes.toString("base64")]) {
        expect(api.requests[1].raw).toContain(piece);
      }
    });

    test("takes any history that core may hold", async () => {
      const { api, chat } = await start();
      const said = (text, calls = []) => ({
        role: "assistant",
        text,
        calls,
        raw: { provider: "other" },
      });
      chat.request.messages.push(
        ...[user("one"), user(" "), said(""), user("two"), said("cut"), said("off")],
        said("", [{ id: "toolu_1", name: "gone", input: {} }]),
        { role: "tool", callId: "toolu_1", text: "its result", isError: false },
        said("the last word"),
      );
      await chat.next();
      expect(api.requests[0].text).toMatch(/one.*two.*cut.*off.*its result.*the last word/s);
    });

    test("an abort ends the call and its connection", async () => {
      const { api, model, chat } = await start();
      api.script({ deltas: ["a", "b"], hold: NEVER, holdAfter: 1 });
      const stop = new AbortController();
      const request = { ...chat.request, messages: [user("hi")] };
      const onText = () => stop.abort(new Error("Stopped."));
      await expect(model.respond(request, { signal: stop.signal, onText })).rejects.toThrow(
        "Stopped.",
      );
      await api.until(() => api.requests[0].abandoned);
    });

    test("tells a passing failure from an outage and from a bad request", async () => {
      const { api, chat } = await start();
      const outage = { kind: "rejected", rejectsAll: true };
      for (const [reply, failure] of [
        [{ status: 503 }, { kind: "busy" }],
        [
          { status: 429, retryAfter: 7 },
          { kind: "busy", retryAfterMs: 7000 },
        ],
        ...["end", "reset", "error"].map((cutBy) => [
          { deltas: ["a", "b"], cutAfter: 1, cutBy },
          { kind: "busy" },
        ]),
        [{ status: 402 }, outage],
        [{ status: 400, message: "Your credit balance is too low" }, outage],
        [{ status: 429, message: "insufficient_quota" }, outage],
        [
          { status: 401 },
          { ...outage, message: expect.stringContaining("providers.local.apiKey") },
        ],
        [{ status: 404 }, { ...outage, isUnknownModel: true }],
        [
          { status: 403, message: "Flagged" },
          { kind: "rejected", rejectsAll: false },
        ],
        [
          { status: 400, message: `Odd ${KEY}` },
          { rejectsAll: false, message: expect.stringMatching(/Odd \[\w+\]/) },
        ],
      ]) {
        api.script(reply);
        await expect(chat.say("hi"), JSON.stringify(reply)).rejects.toMatchObject(failure);
      }
      await api.close();
      await expect(chat.say("hi")).rejects.toMatchObject({ kind: "busy" });
    });

    test("a server that falls silent is busy", async () => {
      const { api, chat } = await start({ silenceMs: 50 });
      api.script({ hold: NEVER });
      await expect(chat.say("hi")).rejects.toMatchObject({ kind: "busy" });
    });

    test("knows the window, and no prompt is cut to fit it", async () => {
      const { api, model, chat } = await start();
      expect(await model.contextWindow("qwen3")).toBe(WINDOW);
      chat.request.maxTokens = 16_000;
      await chat.say("word ".repeat(WINDOW / 2));
      expect(api.refused).toEqual([]);
      await expect(chat.say("word ".repeat(WINDOW / 2))).rejects.toMatchObject({
        kind: "too-long",
      });
      expect(api.requests.filter(({ wasCut }) => wasCut)).toEqual([]);
    });

    test("the config's window and inputs win", async () => {
      const { model, chat } = await start({ contextWindow: 2000, inputs: ["text"] });
      expect([await model.contextWindow("qwen3"), await model.inputs("qwen3")]).toEqual([
        2000,
        ["text"],
      ]);
      await expect(chat.say("word ".repeat(2000))).rejects.toMatchObject({ kind: "too-long" });
    });

    test("checks the model and the key without spending tokens", async () => {
      const { api, model, options } = await start();
      const answersToAnyName = server === "llama.cpp";
      expect([await model.lacks("qwen3"), await model.lacks("qwen")]).toEqual([
        false,
        !answersToAnyName,
      ]);
      expect(await diagnoseModel(options, ["qwen3", "qwen"])).toMatchObject([
        { status: "ok", message: expect.stringMatching(/local\/qwen3.*8,000/) },
        answersToAnyName
          ? { status: "ok" }
          : { status: "problem", fix: expect.stringContaining("offers qwen3") },
      ]);
      const findings = await diagnoseModel({ ...options, apiKey: "sk-a-wrong-key" }, ["qwen3"]);
      expect(findings).toMatchObject([{ fix: "Set providers.local.apiKey to a valid key." }]);
      expect(findings[0].message).not.toContain("sk-a-wrong-key");
      expect(api.requests).toEqual([]);
    });
  },
);
