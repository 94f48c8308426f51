/** Writes a history as Chat Completions messages, in the plainest form, which every chat template takes. */
import type { Json, ModelMessage, UserBlock } from "@forkline/core";
import { isRecord } from "@forkline/sdk";
import type OpenAI from "openai";
import { wellFormed } from "../text.ts";

type Part = OpenAI.ChatCompletionContentPart;
type Message = OpenAI.ChatCompletionMessageParam;
type AssistantMessage = Extract<ModelMessage, { role: "assistant" }>;

/** A reply's `raw`. Core stores the record, so later versions must be able to read it. */
export type ReplyRecord = {
  provider: "openai";
  /** The model's full name. Only that model gets its reasoning back. */
  model: string;
  /** The reasoning fields that servers want back with a tool call. */
  reasoning: Record<string, Json>;
};

export interface HistoryStyle {
  /** The model's full name. */
  model: string;
  /** False writes calls and results as text, for a model that takes no tools. */
  hasTools: boolean;
}

const textPart = (text: string): Part => ({ type: "text", text: wellFormed(text) });

function partsOf(block: UserBlock): Part[] {
  if (block.type === "text") return block.text.trim() ? [textPart(block.text)] : [];
  if (block.type === "upload") return [textPart(`[The file "${block.name}" is left out.]`)];
  const { name, mediaType } = block;
  const bytes = Buffer.from(block.bytes.buffer, block.bytes.byteOffset, block.bytes.byteLength);
  if (mediaType === "text/plain") return [textPart(`${bytes}\n[End of the file "${name}".]`)];
  const url = `data:${mediaType};base64,${bytes.toString("base64")}`;
  return mediaType === "application/pdf"
    ? [{ type: "file", file: { filename: wellFormed(name), file_data: url } }]
    : [{ type: "image_url", image_url: { url } }];
}

/** Several servers take a list of parts only from a model that reads images. */
function contentOf(parts: Part[]): string | Part[] {
  const texts = parts.flatMap((part) => (part.type === "text" ? part.text : []));
  return texts.length === parts.length ? texts.join("\n\n") || "[An empty message.]" : parts;
}

function reasoningOf({ raw }: AssistantMessage, model: string): object {
  const isOwn = isRecord(raw) && raw.provider === "openai" && raw.model === model;
  return isOwn && isRecord(raw.reasoning) ? raw.reasoning : {};
}

function assistantMessage(message: AssistantMessage, style: HistoryStyle): Message {
  const content = wellFormed(message.text);
  if (message.calls.length === 0 || !style.hasTools) return { role: "assistant", content };
  const calls = message.calls.map(({ id, name, input }) => ({
    id,
    type: "function" as const,
    function: { name, arguments: JSON.stringify(input) },
  }));
  return { role: "assistant", content, tool_calls: calls, ...reasoningOf(message, style.model) };
}

/** Many templates want the roles to alternate, so messages of one role in a row are joined. */
export function encodeHistory(history: ModelMessage[], style: HistoryStyle): Message[] {
  const messages: Message[] = [];
  const toolNames = new Map<string, string>();
  let userParts: Part[] | undefined;
  const addUserParts = (parts: Part[]): void => {
    userParts = [...(userParts ?? []), ...parts];
  };
  const endUserMessage = (): void => {
    if (userParts) messages.push({ role: "user", content: contentOf(userParts) });
    userParts = undefined;
  };

  for (const message of history) {
    if (message.role === "user") {
      addUserParts(message.content.flatMap(partsOf));
    } else if (message.role === "tool") {
      const text = `${message.isError ? "Error: " : ""}${message.text.trim() ? message.text : "[No output.]"}`;
      if (style.hasTools) {
        messages.push({ role: "tool", tool_call_id: message.callId, content: wellFormed(text) });
      } else {
        addUserParts([textPart(`[Result of the tool ${toolNames.get(message.callId)}:\n${text}]`)]);
      }
      // A tool message holds only text, so a result's files follow the results as the user's.
      if (message.content?.length) addUserParts(message.content.flatMap(partsOf));
    } else {
      for (const { id, name } of message.calls) toolNames.set(id, name);
      if (!message.text.trim() && !(style.hasTools && message.calls.length > 0)) continue;
      endUserMessage();
      const previous = messages.at(-1)?.role === "assistant" ? messages.pop() : undefined;
      const text = [previous?.content, message.text].filter(Boolean).join("\n\n");
      messages.push(assistantMessage({ ...message, text }, style));
    }
  }
  // llama.cpp would go on writing a last message of the assistant's.
  if (history.at(-1)?.role === "assistant") addUserParts([textPart("[Write your answer now.]")]);
  endUserMessage();
  return messages;
}
