import type { ServerResponse } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { nextSignature, tokensOf } from "./prompt.ts";
import type { Container, ScriptedReply } from "./types.ts";
import { errorBody } from "./wire.ts";

export interface StreamContext {
  /** Makes the ids of this reply unique. */
  serial: number;
  model: string;
  signature?: string;
  pendingSearch?: string;
  run?: { container: Container; fileIds: string[] };
  usage: Record<string, number>;
}

type Delta = { type: string } & Record<string, unknown>;
type Event = { type: string; delta?: Partial<Delta> } & Record<string, unknown>;
type Content = [start: object, ...deltas: Delta[]];

const THINKING_TOKENS = 5;
const RESULT_TOKENS = 2;

/** Holds and cuts fall ahead of the next text delta, or after the last one ahead of the stop. */
export async function streamReply(
  response: ServerResponse,
  reply: ScriptedReply,
  context: StreamContext,
): Promise<void> {
  const send = (event: Event): boolean =>
    response.write(`event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`);
  response.writeHead(200, { "content-type": "text/event-stream" });
  let { hold } = reply;
  let sent = 0;
  const startedAt = performance.now();
  for (const event of eventsOf(reply, context)) {
    const isText = event.delta?.type === "text_delta";
    const isDue = (after: number): boolean =>
      event.type === "message_delta" || (isText && sent >= after);
    if (hold && isDue(reply.holdAfter ?? 0)) {
      const { pingEveryMs } = reply;
      const pings = pingEveryMs ? setInterval(send, pingEveryMs, { type: "ping" }) : undefined;
      await Promise.race([hold, new Promise((resolve) => response.once("close", resolve))]);
      clearInterval(pings);
      hold = undefined;
    }
    if (isText && reply.deltasPerSecond) {
      await sleep(
        Math.max(0, startedAt + (1000 * sent) / reply.deltasPerSecond - performance.now()),
      );
    }
    if (response.destroyed) return;
    if (reply.cutAfter !== undefined && isDue(reply.cutAfter)) {
      if (reply.cutBy === "reset") return void response.write("\n", () => response.destroy());
      if (reply.cutBy === "error") send(errorBody(529, "Overloaded"));
      break;
    }
    send(event);
    if (isText) sent++;
  }
  response.end();
}

function* eventsOf(reply: ScriptedReply, context: StreamContext): Generator<Event> {
  const { serial, model, usage } = context;
  const message = { id: `msg_${serial}`, type: "message", role: "assistant", model, content: [] };
  yield { type: "message_start", message: { ...message, usage: { ...usage, output_tokens: 1 } } };
  yield { type: "ping" };
  let index = 0;
  for (const [start, ...deltas] of contentOf(reply, context)) {
    yield { type: "content_block_start", index, content_block: start };
    for (const delta of deltas) yield { type: "content_block_delta", index, delta };
    yield { type: "content_block_stop", index: index++ };
  }
  const stop = reply.stop ?? (reply.calls?.length ? "tool_use" : "end_turn");
  const refusal = { type: "refusal", category: null, explanation: reply.message ?? null };
  const written = textOf(reply).join("") + (reply.calls ? JSON.stringify(reply.calls) : "");
  yield {
    type: "message_delta",
    delta: {
      stop_reason: stop,
      stop_details: stop === "refusal" ? refusal : null,
      container: containerOf(context),
    },
    usage: {
      ...summedInput(reply, context),
      output_tokens: tokensOf(written) + (context.signature ? THINKING_TOKENS : 0),
    },
  };
  yield { type: "message_stop" };
}

/** After each search an inner call reads the prompt and all results so far, and each is counted. */
function summedInput({ search, stop }: ScriptedReply, context: StreamContext): object {
  if (!search || stop === "pause_turn" || context.pendingSearch) return {};
  const { rounds = 1, resultTokens = RESULT_TOKENS } = search;
  const prompt = Object.values(context.usage).reduce((sum, tokens) => sum + tokens, 0);
  let sum = context.usage.input_tokens ?? 0;
  for (let round = 1; round <= rounds; round++) sum += prompt + round * resultTokens;
  return { input_tokens: sum };
}

export function callId(serial: number, position: number): string {
  return `toolu_${serial}_${position}`;
}

function textOf({ deltas, text }: ScriptedReply): string[] {
  return deltas ?? (text ? [text] : []);
}

function* contentOf(reply: ScriptedReply, context: StreamContext): Generator<Content> {
  const { serial, signature, pendingSearch } = context;
  if (signature) yield thinkingBlock(signature);
  if (signature && reply.hiddenText) yield thinkingBlock(nextSignature(signature));
  if (reply.code) {
    const { command, stdout = "" } = reply.code;
    const id = pendingSearch ?? `srvtoolu_${serial}_code`;
    if (!pendingSearch)
      yield callBlock("server_tool_use", id, "bash_code_execution", JSON.stringify({ command }));
    if (reply.stop === "pause_turn") return;
    yield codeResult(id, stdout, context.run?.fileIds ?? []);
  } else if (pendingSearch) yield searchResult(pendingSearch, reply.search);
  const citations: Delta[] = [];
  if (reply.search) {
    const { preface, url, title, rounds = 1 } = reply.search;
    if (preface) yield textBlock([preface]);
    for (let round = 0; round < rounds && !pendingSearch; round++) {
      const id = `srvtoolu_${serial}_${round}`;
      yield callBlock("server_tool_use", id, "web_search", JSON.stringify({ query: title }));
      if (reply.stop === "pause_turn") return;
      yield searchResult(id, reply.search);
    }
    const citation = { type: "web_search_result_location", url, title, encrypted_index: "index" };
    citations.push({ type: "citations_delta", citation: { ...citation, cited_text: title } });
  }
  if (textOf(reply).length > 0) yield [...textBlock(textOf(reply)), ...citations];
  for (const [position, { name, input = {}, json }] of (reply.calls ?? []).entries()) {
    yield callBlock("tool_use", callId(serial, position), name, json ?? JSON.stringify(input));
  }
}

function thinkingBlock(signature: string): Content {
  return [
    { type: "thinking", thinking: "", signature: "" },
    { type: "signature_delta", signature },
  ];
}

function textBlock(deltas: string[]): Content {
  return [{ type: "text", text: "" }, ...deltas.map((text) => ({ type: "text_delta", text }))];
}

/** An empty input comes as no JSON at all, and any other in pieces. */
function callBlock(type: string, id: string, name: string, json: string): Content {
  const pieces = json === "{}" ? [""] : ["", json.slice(0, 2), json.slice(2)];
  const deltas = pieces.map((piece) => ({ type: "input_json_delta", partial_json: piece }));
  return [{ type, id, name, input: {}, caller: { type: "direct" } }, ...deltas];
}

function searchResult(id: string, search: ScriptedReply["search"]): Content {
  const page = { type: "web_search_result", url: search?.url, title: search?.title };
  const encrypted = "data".repeat(search?.resultTokens ?? RESULT_TOKENS);
  const content = search ? [{ ...page, encrypted_content: encrypted }] : [];
  return [{ type: "web_search_tool_result", tool_use_id: id, content }];
}

function containerOf({ run }: StreamContext): object | null {
  if (!run) return null;
  const { id, expiresAt } = run.container;
  return { id, expires_at: new Date(expiresAt).toISOString(), skills: null };
}

function codeResult(id: string, stdout: string, fileIds: string[]): Content {
  const files = fileIds.map((file_id) => ({ type: "bash_code_execution_output", file_id }));
  const content = {
    type: "bash_code_execution_result",
    stdout,
    stderr: "",
    return_code: 0,
    content: files,
  };
  return [{ type: "bash_code_execution_tool_result", tool_use_id: id, content }];
}
