import { isDeepStrictEqual } from "node:util";
import { isRecord } from "@forkline/sdk";
import type { CallToolResult, ContentBlock } from "@modelcontextprotocol/client";

export function textOfResult({ content, structuredContent = null }: CallToolResult): string {
  const texts = content.map(textOfBlock);
  if (structuredContent !== null && !repeatsContent(structuredContent, content, texts)) {
    texts.push(JSON.stringify(structuredContent));
  }
  return texts.join("\n");
}

/**
 * Most servers send the same data twice, and the model need not read it twice. The structured form
 * is then the text's JSON, or the text itself inside a wrapper such as `{ result }`.
 */
function repeatsContent(structured: unknown, content: ContentBlock[], texts: string[]): boolean {
  if (content.length === 0) return false;
  const members = isRecord(structured) ? Object.values(structured) : [];
  const forms = members.length === 1 ? [structured, members[0]] : [structured];
  const parsed = texts.map(parseIfJson);
  const copies = [content, texts, parsed, ...texts, ...parsed];
  return forms.some((form) => copies.some((copy) => isDeepStrictEqual(form, copy)));
}

function parseIfJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

function textOfBlock(block: ContentBlock): string {
  switch (block.type) {
    case "text":
      return block.text;
    case "resource_link":
      return `${block.name}: ${block.uri}`;
    case "resource":
      return "text" in block.resource ? block.resource.text : leftOut(block.resource.uri);
    default:
      return leftOut(block.mimeType);
  }
}

function leftOut(what: string): string {
  return `[Left out, since it is not text: ${what}]`;
}
