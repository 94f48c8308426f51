import { createModel, createProvider } from "@forkline/models";
import { onTestFinished } from "vitest";
import { startAnthropic } from "./emulator.ts";
import { startOpenAi } from "./openai-emulator.ts";

export const user = (text) => ({ role: "user", content: [{ type: "text", text }] });

export const tool = (name, inputSchema = { type: "object" }) => ({
  name,
  description: `Runs ${name}.`,
  inputSchema,
});

/** Keeps a history as core does: each reply is stored as JSON and handed back. */
export function chatWith(model, settings = {}) {
  const request = {
    purpose: "turn",
    model: "claude-sonnet-5-6",
    maxTokens: 1000,
    system: "Be brief.",
    tools: [],
    messages: [],
    ...settings,
  };
  const chat = {
    request,
    deltas: [],
    async next(signal = new AbortController().signal) {
      chat.deltas = [];
      const onText = (delta) => chat.deltas.push(delta);
      const reply = await model.respond(request, { signal, onText });
      const { text, calls, raw } = reply;
      request.messages.push(JSON.parse(JSON.stringify({ role: "assistant", text, calls, raw })));
      return reply;
    },
    say(text, signal) {
      request.messages.push(user(text));
      return chat.next(signal);
    },
    answer(calls, text = "done", isError = false) {
      request.messages.push(
        ...calls.map(({ id }) => ({ role: "tool", callId: id, text, isError })),
      );
      return chat.next();
    },
  };
  return chat;
}

export async function emulated(emulatorOptions = {}, modelOptions = {}) {
  const api = await startAnthropic(emulatorOptions);
  onTestFinished(() => api.close());
  const options = { provider: "anthropic", apiKey: api.apiKey, baseUrl: api.url, ...modelOptions };
  const model = await createModel(options);
  return { api, options, model, chat: chatWith(model) };
}

/** The block types of each message in the latest request. */
export const shapeOf = (api) =>
  api.requests.at(-1).body.messages.map(({ content }) => content.map(({ type }) => type).join(" "));

/** A named provider, `local`, and its Chat Completions server. */
export async function emulatedOpenAi(emulatorOptions = {}, providerOptions = {}) {
  const api = await startOpenAi(emulatorOptions);
  onTestFinished(() => api.close());
  const { url: baseUrl, options: server } = api;
  const options = {
    name: "local",
    api: "openai",
    apiKey: server.apiKey,
    baseUrl,
    ...providerOptions,
  };
  const model = await createProvider(options);
  return { api, options, model, chat: chatWith(model, { model: "qwen3" }) };
}
