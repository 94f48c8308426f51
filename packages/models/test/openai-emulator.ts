/** A strict stand-in for a Chat Completions server on 127.0.0.1, with the ways of one of four real ones. */
import { type Exchange, serveOnLoopback } from "../../testkit/src/loopback.ts";
import { Watch } from "../../testkit/src/watch.ts";
import { ApiError, parseBody } from "./emulator/wire.ts";
import { checkRequest, promptTokens, textOf } from "./openai-emulator/rules.ts";
import { errorBody, fitPrompt, lookUp } from "./openai-emulator/servers.ts";
import { streamReply } from "./openai-emulator/stream.ts";
import type { Body, Options, RecordedRequest, Reply, Server } from "./openai-emulator/types.ts";

export const SERVERS: Server[] = ["llama.cpp", "ollama", "vllm", "openrouter"];

const DEFAULTS = {
  server: "llama.cpp",
  apiKey: "",
  window: 32_768,
  models: ["qwen3"],
  tools: true,
};

function purposeOf({ messages: [first] }: Body): RecordedRequest["purpose"] {
  const system = first?.role === "system" ? textOf(first) : "";
  if (system.startsWith("Name this conversation")) return "title";
  return system.startsWith("Summarise") ? "summary" : "turn";
}

export async function startOpenAi(given: Partial<Options> = {}) {
  /** A test may change these while the server runs. */
  const options = { ...DEFAULTS, ...given } as Options;
  const root = options.server === "openrouter" ? "/api/v1" : "/v1";
  const watch = new Watch();
  const queue: Reply[] = [];
  const requests: RecordedRequest[] = [];
  const refused: { status: number; message: string }[] = [];
  const headers: Exchange["request"]["headers"][] = [];
  let responder: ((request: RecordedRequest) => Reply | undefined) | undefined;

  async function answer(exchange: Exchange): Promise<void> {
    const raw = exchange.body.toString();
    const body = parseBody(raw) as unknown as Body;
    checkRequest(body, options);
    const purpose = purposeOf(body);
    const request = {
      raw,
      body,
      purpose,
      lastText: textOf(body.messages.at(-1)).split("\n\n").at(-1) ?? "",
      text: body.messages.map(textOf).join("\n"),
      wasCut: fitPrompt(promptTokens(body), body, options),
      abandoned: false,
    };
    requests.push(request);
    exchange.response.once("close", () => {
      request.abandoned = !exchange.response.writableEnded;
      watch.changed();
    });
    watch.changed();
    const usual = { turn: `Local: ${request.lastText}`, title: "A title", summary: "A summary." };
    const scripted =
      (purpose === "turn" ? queue.shift() : undefined) ?? responder?.(request) ?? usual[purpose];
    const reply = typeof scripted === "string" ? { text: scripted } : scripted;
    if (reply.status) {
      const wait = reply.retryAfter === undefined ? {} : { "retry-after": `${reply.retryAfter}` };
      const error = errorBody(options.server, reply.status, reply.message ?? "An error");
      return exchange.json(reply.status, error, wait);
    }
    await streamReply(exchange.response, reply, {
      server: options.server,
      serial: requests.length,
      promptTokens: Math.min(promptTokens(body), options.window),
      wantsUsage: body.stream_options?.include_usage === true,
    });
  }

  const { url, close } = await serveOnLoopback(async (exchange) => {
    const route = `${exchange.request.method} ${exchange.url.pathname}`;
    const isChat = route === `POST ${root}/chat/completions`;
    const isPublic = options.server === "openrouter" && route === `GET ${root}/models`;
    headers.push(exchange.request.headers);
    try {
      const key = exchange.request.headers.authorization?.replace(/^Bearer /, "") ?? "";
      if (key !== options.apiKey && !isPublic) throw new ApiError(401, `Invalid API key ${key}`);
      if (isChat) await answer(exchange);
      else exchange.json(200, lookUp(route, options));
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      const { status, message } = error;
      if (isChat) refused.push({ status, message });
      exchange.json(status, errorBody(options.server, status, message));
    }
    watch.changed();
  });

  return {
    url: url + root,
    options,
    /** The valid requests for a completion, those scripted to fail included. */
    requests,
    /** The requests for a completion that broke a rule. */
    refused,
    /** Of every request, look-ups included. */
    headers,
    /** Queues replies for requests whose purpose is `turn`. */
    script: (...replies: Reply[]) => void queue.push(...replies),
    respondWith(respond: typeof responder) {
      responder = respond;
    },
    until: <T>(check: () => T) => watch.until(check),
    close,
  };
}
