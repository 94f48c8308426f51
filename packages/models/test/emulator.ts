/** A strict stand-in for Anthropic's Messages, Models and Files APIs, on 127.0.0.1. */
import { type Exchange, serveOnLoopback } from "../../testkit/src/loopback.ts";
import { Watch } from "../../testkit/src/watch.ts";
import {
  answerFile,
  fileMetadata,
  fillInFiles,
  readUpload,
  Unavailable,
} from "./emulator/files.ts";
import { HiddenTexts } from "./emulator/hidden-text.ts";
import { MODELS, modelInfo } from "./emulator/models.ts";
import { PromptCache, readPrompt } from "./emulator/prompt.ts";
import { describeRequest, fillReply } from "./emulator/requests.ts";
import { checkBody, checkWorkspace } from "./emulator/rules.ts";
import { Sandbox } from "./emulator/sandbox.ts";
import { callId, streamReply } from "./emulator/stream.ts";
import type {
  AnthropicEmulator,
  EmulatorOptions,
  RecordedRequest,
  Reply,
  Responder,
} from "./emulator/types.ts";
import { ApiError, errorBody, parseBody } from "./emulator/wire.ts";

export type * from "./emulator/types.ts";

/** The reply to an organization past its monthly spend cap. The API sends no `retry-after`. */
export const SPEND_LIMIT = {
  status: 429,
  errorCode: "enforced_spend_limit_reached",
  message:
    "You have reached your API usage limits. You will regain access on 2027-01-01 at 00:00 UTC.",
} satisfies Reply;

const VERSIONS = ["2023-06-01", "2026-10-21"];
const MAX_REQUEST_BYTES = 32 * 1024 * 1024;

export async function startAnthropic(options: EmulatorOptions = {}): Promise<AnthropicEmulator> {
  const { apiKey = "sk-ant-emulator-key", window = 1_000_000, models = MODELS } = options;
  const { record = true, thinking = true, modelsApi = true, filesApi = true, workspaces } = options;
  const watch = new Watch();
  const cache = new PromptCache();
  const queue: Reply[] = [];
  const counts = { messages: 0, lookups: 0, uploads: 0 };
  const files: AnthropicEmulator["files"] = [];
  const sandbox = new Sandbox(files);
  const requests: AnthropicEmulator["requests"] = [];
  const refused: AnthropicEmulator["refused"] = [];
  const refusedTexts: string[] = [];
  const hiddenTexts = new HiddenTexts();
  let responder: Responder | undefined;

  function checkHeaders({ request: { headers } }: Exchange): void {
    const given = headers["x-api-key"] ?? headers.authorization?.replace(/^Bearer /, "") ?? "";
    if (given !== apiKey) throw new ApiError(401, "invalid API key");
    if (!VERSIONS.includes(String(headers["anthropic-version"]))) {
      throw new ApiError(400, "anthropic-version: header is required");
    }
    if (workspaces) checkWorkspace(headers["anthropic-workspace-id"], workspaces);
  }

  function answerLookup({ url, json }: Exchange): void {
    counts.lookups++;
    const id = decodeURIComponent(url.pathname.slice("/v1/models/".length));
    if (!modelsApi || (id && !models.includes(id))) throw new ApiError(404, `model: ${id}`);
    const list = { data: models.map((model) => modelInfo(model, window)), has_more: false };
    json(200, id ? modelInfo(id, window) : list);
  }

  async function answerUpload(exchange: Exchange): Promise<void> {
    const id = `file_${++counts.uploads}`;
    if (!filesApi) throw new Unavailable(404, "Not found");
    const file = await readUpload(exchange, id);
    files.push(file);
    exchange.json(200, fileMetadata(file));
  }

  function answerDeletion({ url, json }: Exchange): void {
    const id = url.pathname.split("/").at(-1);
    const index = files.findIndex((file) => file.id === id);
    if (index < 0) throw new Unavailable(404, `File not found: ${id}`);
    files.splice(index, 1);
    json(200, { id, type: "file_deleted" });
  }

  function nextReply(request: RecordedRequest): Reply | undefined {
    if (refusedTexts.some((text) => request.text.includes(text))) return { stop: "refusal" };
    if (request.purpose !== "turn") return undefined;
    return hiddenTexts.replyTo(request.body) ?? queue.shift();
  }

  async function answerMessage(exchange: Exchange): Promise<void> {
    if (exchange.body.length > MAX_REQUEST_BYTES) throw new ApiError(413, "Request is too large");
    const raw = exchange.body.toString();
    const body = parseBody(raw);
    if (filesApi !== true && raw.includes('"file_id":')) {
      throw new Unavailable(400, "source.type: Input should be 'base64'");
    }
    fillInFiles(body, files);
    checkBody(body, models);
    sandbox.check(body);
    const prompt = readPrompt(body);
    if (prompt.tokens > window) {
      throw new ApiError(400, `prompt is too long: ${prompt.tokens} tokens > ${window} maximum`);
    }

    const serial = ++counts.messages;
    const request = describeRequest(raw, body);
    if (record) requests.push(request);
    exchange.response.once("close", () => {
      request.abandoned = !exchange.response.writableEnded;
      watch.changed();
    });
    const scripted = nextReply(request);
    watch.changed();
    const reply = fillReply(scripted ?? (await responder?.(request)), request);
    if (reply.status) {
      await reply.hold;
      const wait = reply.retryAfter === undefined ? undefined : String(reply.retryAfter);
      const headers = wait === undefined ? undefined : { "retry-after": wait };
      return exchange.json(
        reply.status,
        errorBody(reply.status, reply.message, reply.errorCode),
        headers,
      );
    }
    if (reply.hiddenText) hiddenTexts.add(callId(serial, 0), reply.hiddenText);
    await streamReply(exchange.response, reply, {
      serial,
      model: body.model,
      signature: thinking ? prompt.signature : undefined,
      pendingSearch: prompt.pendingSearch,
      run: sandbox.run(body, reply, serial),
      usage: reply.inputTokens ? { input_tokens: reply.inputTokens } : cache.charge(prompt),
    });
  }

  const { url, close } = await serveOnLoopback(async (exchange) => {
    const route = `${exchange.request.method} ${exchange.url.pathname}`;
    try {
      checkHeaders(exchange);
      if (route === "POST /v1/messages") await answerMessage(exchange);
      else if (route === "POST /v1/files") await answerUpload(exchange);
      else if (route.startsWith("DELETE /v1/files/")) answerDeletion(exchange);
      else if (route.startsWith("GET /v1/files/")) answerFile(exchange, files);
      else if (route.startsWith("GET /v1/models")) answerLookup(exchange);
      else throw new ApiError(404, "Not found");
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      const { status, message, errorCode } = error;
      const raw = record ? exchange.body.toString() : "";
      if (!(error instanceof Unavailable)) refused.push({ status, message, raw });
      exchange.json(status, errorBody(status, message, errorCode));
    }
    watch.changed();
  });

  return {
    url,
    apiKey,
    requests,
    refused,
    counts,
    files,
    containers: sandbox.containers,
    script: (...replies) => void queue.push(...replies),
    respondWith(respond): void {
      responder = respond;
    },
    refuseText: (text) => void refusedTexts.push(text),
    until: (check) => watch.until(check),
    close,
  };
}
