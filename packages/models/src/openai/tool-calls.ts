/** Assembles streamed tool calls. Servers differ in whether an index, an id or a name starts a call. */
import { type Json, shorten, type ToolCall } from "@forkline/core";
import { isRecord } from "@forkline/sdk";
import { parseJson, wellFormed } from "../text.ts";

const LONGEST_QUOTE = 300;

export interface CallDelta {
  index?: number;
  id?: string | null;
  function?: { name?: string | null; arguments?: unknown };
}

export interface OpenCall {
  index: number | undefined;
  id: string;
  name: string;
  json: string;
}

/** Ollama has given every call the index 0, and small models give every call the same id. */
function continues(call: OpenCall, { id, function: piece }: CallDelta): boolean {
  if (!piece?.name || !call.name) return true;
  if (piece.name !== call.name || (id && call.id && id !== call.id)) return false;
  return !piece.arguments || parseJson(call.json) === undefined;
}

export function addCallDelta(calls: OpenCall[], delta: CallDelta): void {
  const { index, id, function: piece } = delta;
  let call = calls.findLast((open) => open.index === index || index === undefined);
  if (!call || !continues(call, delta)) {
    call = { index, id: "", name: "", json: "" };
    calls.push(call);
  }
  call.id ||= String(id ?? "");
  call.name ||= String(piece?.name ?? "");
  const json = piece?.arguments ?? "";
  call.json += typeof json === "string" ? json : JSON.stringify(json);
}

/** Input that cannot be read is never guessed at: the model is told, and can call again. */
export function toToolCall({ id, name, json }: OpenCall): ToolCall {
  const parsed = parseJson(json.trim() || "null");
  // Some models encode the object twice.
  const input = typeof parsed === "string" ? parseJson(parsed) : parsed;
  if (input === null || isRecord(input)) return { id, name, input: (input ?? {}) as Json };
  const written = wellFormed(shorten(json, LONGEST_QUOTE));
  const problem = `Not run: the arguments are not a valid JSON object. Call the tool again. You wrote: ${written}`;
  return { id, name, input: {}, problem };
}
