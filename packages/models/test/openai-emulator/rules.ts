/** What a request must keep to. Where servers or chat templates differ, the strictest one counts. */
import { ApiError, checkRule } from "../emulator/wire.ts";
import { refuseImage, refuseTools, unknownModel } from "./servers.ts";
import type { Body, Message, Options } from "./types.ts";

const FIELDS = "model messages stream stream_options max_tokens reasoning_effort tools".split(" ");
const NAME = /^[\w-]{1,64}$/;
/** The roles that may follow each role. */
const NEXT_ROLES: Record<string, string[]> = {
  start: ["system", "user"],
  system: ["user"],
  user: ["assistant"],
  assistant: ["user", "tool"],
  tool: ["tool", "assistant", "user"],
};

const partsOf = ({ content }: Message) => (Array.isArray(content) ? content : []);

export const textOf = (message?: Message): string =>
  typeof message?.content === "string"
    ? message.content
    : (message?.content ?? []).map(({ text }) => text ?? "").join("\n\n");

export function promptTokens({ messages, tools }: Body): number {
  const texts = messages.map(
    (message) => textOf(message) + JSON.stringify(message.tool_calls ?? ""),
  );
  return Math.ceil(Buffer.byteLength(texts.join("") + JSON.stringify(tools ?? "")) / 4);
}

function checkContent(message: Message, options: Options): void {
  checkRule(textOf(message).trim() || message.tool_calls || partsOf(message).length, "no content");
  checkRule(message.role === "user" || partsOf(message).length === 0, "content must be a string");
  for (const { type, image_url: image } of partsOf(message)) {
    const isKnown = ["text", "image_url", options.server === "openrouter" && "file"].includes(type);
    checkRule(isKnown, "unsupported content[].type");
    if (type !== "image_url") continue;
    if (!options.vision) throw refuseImage(options);
    checkRule(/^data:image\/(png|jpeg|gif|webp);base64,./.test(image?.url ?? ""), "invalid image");
  }
}

/** Each call has one result, directly after it. */
function checkCalls(messages: Message[]): void {
  const seen = new Set<string>();
  const open = new Set<string | undefined>();
  for (const { role, tool_calls: calls, tool_call_id: answered } of messages) {
    if (role === "tool") checkRule(open.delete(answered), `unexpected tool_call_id ${answered}`);
    else checkRule(open.size === 0, `calls without results: ${[...open]}`);
    checkRule(calls?.length !== 0, "tool_calls: empty array");
    for (const { id, type, function: called } of calls ?? []) {
      checkRule(id && !seen.has(id), `tool_calls: missing or repeated id ${id}`);
      checkRule(type === "function" && NAME.test(called.name), "tool_calls: invalid function");
      checkRule(/^\{.*\}$/s.test(called.arguments), "tool_calls: invalid arguments");
      parseArguments(called.arguments);
      seen.add(id);
      open.add(id);
    }
  }
  checkRule(open.size === 0, `calls without results: ${[...open]}`);
}

function parseArguments(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    throw new ApiError(400, "Failed to parse tool call arguments as JSON");
  }
}

export function checkRequest(body: Body, options: Options): void {
  for (const field of Object.keys(body))
    checkRule(FIELDS.includes(field), `unknown field ${field}`);
  if (options.server !== "llama.cpp" && !options.models.includes(body.model)) {
    throw unknownModel(body.model, options);
  }
  checkRule(body.stream === true, "this emulator only streams");
  checkRule(Number.isInteger(body.max_tokens ?? 1) && (body.max_tokens ?? 1) > 0, "invalid limit");
  checkRule(["low", "medium", "high"].includes(body.reasoning_effort ?? "low"), "invalid effort");
  checkRule(body.tools?.length !== 0, "tools: empty array");
  if (body.tools && !options.tools) refuseTools(body.model, options);
  for (const { type, function: tool } of body.tools ?? []) {
    const isValid =
      type === "function" && NAME.test(tool.name) && tool.parameters.type === "object";
    checkRule(isValid, "tools: invalid function");
  }
  let previous = "start";
  for (const message of body.messages) {
    checkRule(NEXT_ROLES[previous]?.includes(message.role), "Conversation roles must alternate");
    checkContent(message, options);
    previous = message.role;
  }
  checkRule(previous === "user" || previous === "tool", "The last message must not be a prefill");
  checkCalls(body.messages);
}
