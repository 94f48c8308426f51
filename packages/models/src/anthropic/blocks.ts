/** Writes one message as content blocks. The same message always gives the same bytes. */
import type Anthropic from "@anthropic-ai/sdk";
import type { ModelMessage, ToolCall, UserBlock } from "@forkline/core";
import { wellFormed } from "../text.ts";
import { type Block, isThinking, readRecord } from "./record.ts";

type ResultBlock =
  Anthropic.TextBlockParam | Anthropic.ImageBlockParam | Anthropic.DocumentBlockParam;

/** What a request may repeat of the tools that the API has run itself. */
export interface ServerCalls {
  ids: Set<string>;
  keepsCitations: boolean;
}

export function encodeBlocks(message: ModelMessage, kept: ServerCalls): Block[] {
  switch (message.role) {
    case "user": {
      const blocks = message.content.flatMap(userBlocks);
      return blocks.length > 0 ? blocks : textBlocks("[An empty message.]");
    }
    case "tool": {
      const files = (message.content ?? []).flatMap(userBlocks) as ResultBlock[];
      const text = message.text.trim() ? wellFormed(message.text) : "[No output.]";
      const content =
        files.length > 0 ? [...(textBlocks(message.text) as ResultBlock[]), ...files] : text;
      const failure = message.isError && { is_error: true };
      return [{ type: "tool_result", tool_use_id: message.callId, content, ...failure }];
    }
    case "assistant": {
      const content = readRecord(message)?.content;
      if (content) return content.flatMap((block) => replayBlock(block, message.calls, kept));
      const calls = message.calls.map(
        ({ id, name, input }): Block => ({ type: "tool_use", id, name, input }),
      );
      return [...textBlocks(message.text), ...calls];
    }
  }
}

/** The API refuses a text block that is blank. */
export function textBlocks(text: string): Block[] {
  return text.trim() ? [{ type: "text", text: wellFormed(text) }] : [];
}

/** A call that the API ran itself, or its result. */
export function isServerBlock(block: Block): boolean {
  return block.type === "server_tool_use" || block.type.endsWith("_tool_result");
}

function replayBlock(block: Block, calls: ToolCall[], kept: ServerCalls): Block[] {
  if (isThinking(block)) return [block];
  if (block.type === "tool_use") return calls.some(({ id }) => id === block.id) ? [block] : [];
  if (block.type === "text") {
    return kept.keepsCitations && block.citations?.length && block.text.trim()
      ? [block]
      : textBlocks(block.text);
  }
  if (block.type === "server_tool_use") return kept.ids.has(block.id) ? [block] : [];
  if ("tool_use_id" in block) return kept.ids.has(block.tool_use_id) ? [block] : [];
  return [block];
}

function userBlocks(block: UserBlock): Block[] {
  if (block.type === "text") return textBlocks(block.text);
  const title = wellFormed(block.name) || undefined;
  if (block.type === "upload") {
    if (block.forSandbox) return [{ type: "container_upload", file_id: block.uploadId }];
    const source = { type: "file", file_id: block.uploadId } as const;
    const isImage = block.mediaType.startsWith("image/");
    return [isImage ? { type: "image", source } : { type: "document", title, source }];
  }
  const bytes = Buffer.from(block.bytes.buffer, block.bytes.byteOffset, block.bytes.byteLength);
  if (block.mediaType === "text/plain") {
    const data = bytes.toString("utf8");
    if (!data.trim()) return textBlocks(`[The file ${block.name} is empty.]`);
    return [{ type: "document", title, source: { type: "text", media_type: "text/plain", data } }];
  }
  const data = bytes.toString("base64");
  if (block.mediaType === "application/pdf") {
    const source = { type: "base64", media_type: "application/pdf", data } as const;
    return [{ type: "document", title, source }];
  }
  const mediaType = block.mediaType as Anthropic.Base64ImageSource["media_type"];
  return [{ type: "image", source: { type: "base64", media_type: mediaType, data } }];
}
