import Anthropic from "@anthropic-ai/sdk";
import { expect, test } from "vitest";
import { emulated, user } from "./chat.ts";

const assistant = (...content) => ({ role: "assistant", content });
const said = (...content) => ({ role: "user", content });
const text = { type: "text", text: "hi" };
const use = { type: "tool_use", id: "t1", name: "a", input: {} };
const result = { type: "tool_result", tool_use_id: "t1", content: "ok" };
const offer = (schema, name = "a") => ({ name, input_schema: { type: "object", ...schema } });
const BASE = { model: "claude-sonnet-5-6", max_tokens: 100, messages: [user("hi")] };

async function direct(options) {
  const { api } = await emulated(options);
  const client = new Anthropic({ apiKey: api.apiKey, baseURL: api.url, maxRetries: 0 });
  const send = (body, headers) =>
    client.messages.stream({ ...BASE, ...body }, { headers }).finalMessage();
  return { api, send };
}

test.each([
  ["invalid API key", {}, { authorization: "Bearer other" }],
  ["anthropic-version", {}, { "anthropic-version": null }],
  ["model: claude-3", { model: "claude-3" }],
  ["temperature", { temperature: 0 }],
  ["prefill", { messages: [user("hi"), assistant(text)] }],
  ["non-whitespace", { messages: [user(" ")] }],
  ["non-empty content", { messages: [user("hi"), assistant(), user("hi")] }],
  ["surrogate", { messages: [user("\ud83d")] }],
  ["without results", { messages: [user("hi"), assistant(use), user("hi")] }],
  ["without results", { messages: [user("hi"), assistant(use), said(text, result)] }],
  ["unexpected tool_use_id", { messages: [said(result)] }],
  ["tools.0.name", { tools: [offer({}, "a.b")] }],
  ["unique", { tools: [offer(), offer()] }],
  ["top level", { tools: [offer({ anyOf: [] })] }],
  ["unknown keyword", { tools: [offer({ properties: { a: { nullable: true } } })] }],
  ["a.type: JSON schema is invalid", { tools: [offer({ properties: { a: { type: "int" } } })] }],
  ["maximum of 4", { system: Array(5).fill({ ...text, cache_control: { type: "ephemeral" } }) }],
  ["prompt is too long", { messages: [user("x".repeat(4100))] }],
])("the emulator refuses: %s", async (reason, body, headers) => {
  const { api, send } = await direct({ window: 1000 });
  await expect(send(body, headers)).rejects.toThrow(reason);
  expect([api.refused.length, api.requests.length]).toEqual([1, 0]);
});

test("the emulator binds thinking to all that came before it", async () => {
  const { send } = await direct();
  const messages = [user("0")];
  for (const words of ["1", "2", "3"]) {
    messages.push(assistant(...(await send({ messages })).content), user(words));
  }
  const without = (index) => messages.with(index, assistant(messages[index].content[1]));
  for (const allowed of [messages, without(1), without(5)]) await send({ messages: allowed });
  for (const change of [
    { system: "New." },
    { tools: [offer()] },
    { messages: messages.with(0, user("edited")) },
    { messages: messages.slice(2) },
    { messages: without(3) },
  ]) {
    await expect(send({ messages, ...change })).rejects.toThrow(
      "bound to a different conversation",
    );
  }
});

test("the script serves turns only, then the responder is asked, then the default", async () => {
  const { api, send } = await direct({ thinking: false });
  const answer = async (body) => (await send(body)).content[0].text;
  api.script("scripted");
  api.respondWith(async ({ purpose }) => (purpose === "summary" ? "custom" : undefined));
  expect(await answer({ system: "Name this conversation." })).toBe("A short title");
  expect(await answer({ system: "Summarise this." })).toBe("custom");
  expect(await answer()).toBe("scripted");
  expect(await answer({ messages: [user("hi"), assistant(use), said(result)] })).toBe(
    "You said: ok",
  );
  expect(api.requests.at(-1)).toMatchObject({ purpose: "turn", lastText: "ok", text: "hi\nok" });
});

test("with recording off, requests are only counted", async () => {
  const { api, send } = await direct({ record: false });
  await send();
  expect([api.requests.length, api.counts.messages]).toEqual([0, 1]);
});

test("a refused text is refused in every request that holds it, and uses up no script", async () => {
  const { api, send } = await direct();
  api.refuseText("forbidden");
  api.script("scripted");
  const messages = [user("a forbidden thing"), assistant(text), user("2+2?")];
  expect((await send({ messages })).stop_reason).toBe("refusal");
  expect((await send({ messages, system: "Summarise this." })).stop_reason).toBe("refusal");
  expect((await send({ messages: messages.slice(2) })).content.at(-1).text).toBe("scripted");
});

test("a key that spans workspaces must name one that it may use", async () => {
  const { send } = await direct({ workspaces: ["wrkspc_a"] });
  await expect(send()).rejects.toThrow("400 anthropic-workspace-id is required");
  await expect(send({ workspace_id: "Default" })).rejects.toThrow("valid workspace ID");
  await expect(send({ workspace_id: "wrkspc_b" })).rejects.toMatchObject({ status: 404 });
  expect((await send({ workspace_id: "wrkspc_a" })).stop_reason).toBe("end_turn");
});
