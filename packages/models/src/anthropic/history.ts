/**
 * Writes a history as the API's messages, and decides whose thinking goes with it.
 *
 * The API binds thinking to all that came before it. Thinking may be left out from the start of a
 * history, but never from its middle, and never put back. So only the last unbroken run of replies
 * whose fingerprints still match keeps it: after a reply that does not match, all earlier
 * thinking is left out.
 */
import { createHash } from "node:crypto";
import type Anthropic from "@anthropic-ai/sdk";
import type { ModelMessage, ModelRequest } from "@forkline/core";
import { encodeBlocks, isServerBlock, textBlocks } from "./blocks.ts";
import { type Block, isThinking, readRecord } from "./record.ts";

/** The API hides words ahead of a tool call in an empty thinking block, and the model does not know. */
const ASK_FOR_ANSWER =
  "[Your reply was empty, and words ahead of a tool call may not have been shown. Write your answer now.]";

interface ApiMessage {
  role: "user" | "assistant";
  content: Block[];
}

/** `preamble` holds the model, tools and system prompt. Store the fingerprint with the next reply. */
export function encodeHistory(
  request: ModelRequest,
  preamble: string,
  dropThinking: boolean,
): { messages: Anthropic.MessageParam[]; fingerprint: string } {
  const hash = createHash("sha256").update(preamble);
  const fingerprint = (): string => hash.copy().digest("base64url").slice(0, 22);
  const kept = { ids: validServerCalls(request), keepsCitations: request.webSearch === true };
  const steps: ApiMessage[] = [];
  const add = (role: ApiMessage["role"], content: Block[]): void => {
    // A reply of thinking alone is an empty message once that thinking is left out.
    if (content.every(isThinking)) return;
    steps.push({ role, content });
    hash.update(
      JSON.stringify([role, content.filter((block) => !isThinking(block)).map(withoutFileData)]),
    );
  };

  let runStart = 0;
  for (const [index, message] of request.messages.entries()) {
    const record = readRecord(message);
    const stale = record && record.fingerprint !== fingerprint();
    if (record?.fresh) runStart = steps.length;
    add(message.role === "assistant" ? "assistant" : "user", encodeBlocks(message, kept));
    if (stale) runStart = steps.length;
    const isAskedAgain = request.messages[index + 1]?.role !== "user";
    if (isAskedAgain && isEmptyAnswer(message)) add("user", textBlocks(ASK_FOR_ANSWER));
  }

  // Only a paused search or code run may end a request with the assistant's words; else they are a prefill.
  const last = steps.at(-1);
  if (last?.role === "assistant" && !last.content.some(isServerBlock)) {
    add("user", textBlocks("[Continue.]"));
  }

  for (const step of dropThinking ? steps : steps.slice(0, runStart)) {
    step.content = step.content.filter((block) => !isThinking(block));
  }
  return { messages: mergeRoles(steps), fingerprint: fingerprint() };
}

/** Whether a reply has no text and no call, not even a search. */
function isEmptyAnswer(message: ModelMessage): boolean {
  if (message.role !== "assistant" || message.text.trim() || message.calls.length > 0) return false;
  return !readRecord(message)?.content.some(isServerBlock);
}

/** A file's size stands for its bytes, so that a request does not hash megabytes. */
function withoutFileData(block: Block): unknown {
  if (block.type === "tool_result" && Array.isArray(block.content)) {
    return { ...block, content: (block.content as Block[]).map(withoutFileData) };
  }
  const isFile = block.type === "image" || block.type === "document";
  return isFile && "data" in block.source ? { ...block, source: block.source.data.length } : block;
}

/** The ids of the searches and code runs that may be sent: of an offered tool, and with a result or in the open turn. */
function validServerCalls({ messages, webSearch, sandbox }: ModelRequest): Set<string> {
  const valid = new Set<string>();
  const waiting = new Set<string>();
  for (const message of messages) {
    if (message.role === "user") waiting.clear();
    for (const block of readRecord(message)?.content ?? []) {
      if (block.type === "server_tool_use" && (block.name === "web_search" ? webSearch : sandbox))
        waiting.add(block.id);
      if ("tool_use_id" in block && waiting.has(block.tool_use_id)) valid.add(block.tool_use_id);
    }
  }
  return new Set([...valid, ...waiting]);
}

function mergeRoles(steps: ApiMessage[]): ApiMessage[] {
  const merged: ApiMessage[] = [];
  for (const { role, content } of steps) {
    const previous = merged.at(-1);
    if (previous?.role === role) previous.content.push(...content);
    else merged.push({ role, content: [...content] });
  }
  return merged;
}
