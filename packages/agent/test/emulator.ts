/** A strict stand-in for Anthropic's Messages and Models APIs, on 127.0.0.1. */
import { type Exchange, serveOnLoopback } from "../../testkit/src/loopback.ts";
import { Watch } from "../../testkit/src/watch.ts";
import { MODELS, modelInfo } from "./emulator/models.ts";
import { PromptCache, readPrompt } from "./emulator/prompt.ts";
import { describeRequest, fillReply } from "./emulator/requests.ts";
import { checkBody } from "./emulator/rules.ts";
import { streamReply } from "./emulator/stream.ts";
import type { AnthropicEmulator, EmulatorOptions, Reply, Responder } from "./emulator/types.ts";
import { errorBody, parseBody, Refusal } from "./emulator/wire.ts";

export type * from "./emulator/types.ts";

const VERSIONS = ["2023-06-01", "2026-10-21"];
const LARGEST_REQUEST = 32 * 1024 * 1024;

export async function startAnthropic(options: EmulatorOptions = {}): Promise<AnthropicEmulator> {
  const { apiKey = "sk-ant-emulator-key", window = 1_000_000, models = MODELS } = options;
  const { record = true, thinking = true, modelsApi = true } = options;
  const watch = new Watch();
  const cache = new PromptCache();
  const queue: Reply[] = [];
  const counts = { messages: 0, lookups: 0 };
  const requests: AnthropicEmulator["requests"] = [];
  const refused: AnthropicEmulator["refused"] = [];
  let responder: Responder | undefined;

  function checkHeaders({ request: { headers } }: Exchange): void {
    const given = headers["x-api-key"] ?? headers.authorization?.replace(/^Bearer /, "") ?? "";
    if (given !== apiKey) throw new Refusal(401, "invalid API key");
    if (!VERSIONS.includes(String(headers["anthropic-version"]))) {
      throw new Refusal(400, "anthropic-version: header is required");
    }
  }

  function answerLookup({ url, json }: Exchange): void {
    counts.lookups++;
    const id = decodeURIComponent(url.pathname.slice("/v1/models/".length));
    if (!modelsApi || (id && !models.includes(id))) throw new Refusal(404, `model: ${id}`);
    const list = { data: models.map((model) => modelInfo(model, window)), has_more: false };
    json(200, id ? modelInfo(id, window) : list);
  }

  async function answerMessage(exchange: Exchange): Promise<void> {
    if (exchange.body.length > LARGEST_REQUEST) throw new Refusal(413, "Request is too large");
    const raw = exchange.body.toString();
    const body = parseBody(raw);
    checkBody(body, models);
    const prompt = readPrompt(body);
    if (prompt.tokens > window) {
      throw new Refusal(400, `prompt is too long: ${prompt.tokens} tokens > ${window} maximum`);
    }

    const serial = ++counts.messages;
    const request = describeRequest(raw, body);
    if (record) requests.push(request);
    exchange.response.once("close", () => {
      request.abandoned = !exchange.response.writableEnded;
      watch.changed();
    });
    const scripted = request.purpose === "turn" ? queue.shift() : undefined;
    watch.changed();
    const reply = fillReply(scripted ?? (await responder?.(request)), request);
    if (reply.status) {
      await reply.hold;
      const wait = reply.retryAfter === undefined ? undefined : String(reply.retryAfter);
      const headers = wait === undefined ? undefined : { "retry-after": wait };
      return exchange.json(reply.status, errorBody(reply.status, reply.message), headers);
    }
    await streamReply(exchange.response, reply, {
      serial,
      model: body.model,
      signature: thinking ? prompt.signature : undefined,
      pendingSearch: prompt.pendingSearch,
      usage: reply.inputTokens ? { input_tokens: reply.inputTokens } : cache.charge(prompt),
    });
  }

  const { url, close } = await serveOnLoopback(async (exchange) => {
    const route = `${exchange.request.method} ${exchange.url.pathname}`;
    try {
      checkHeaders(exchange);
      if (route === "POST /v1/messages") await answerMessage(exchange);
      else if (route.startsWith("GET /v1/models")) answerLookup(exchange);
      else throw new Refusal(404, "Not found");
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const { status, message } = error;
      refused.push({ status, message, raw: record ? exchange.body.toString() : "" });
      exchange.json(status, errorBody(status, message));
    }
    watch.changed();
  });

  return {
    url,
    apiKey,
    requests,
    refused,
    counts,
    script: (...replies) => void queue.push(...replies),
    respondWith(respond): void {
      responder = respond;
    },
    until: (check) => watch.until(check),
    close,
  };
}
