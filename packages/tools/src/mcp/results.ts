import { unescape as unescapeUri } from "node:querystring";
import { isDeepStrictEqual } from "node:util";
import type { AttachedFile } from "@forkline/core";
import { isRecord } from "@forkline/sdk";
import type { CallToolResult, ContentBlock } from "@modelcontextprotocol/client";

export function textOfResult({ content, structuredContent = null }: CallToolResult): string {
  const texts = content.flatMap(textsOfBlock);
  if (structuredContent !== null && !repeatsContent(structuredContent, content, texts)) {
    texts.push(JSON.stringify(structuredContent, withoutBytesOf(content)));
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

/** A JSON replacer for base64 that only repeats one of the result's files. */
function withoutBytesOf(content: ContentBlock[]): (key: string, value: unknown) => unknown {
  const encoded = content.flatMap((block): unknown[] => {
    if ("data" in block) return [block.data];
    return block.type === "resource" && "blob" in block.resource ? [block.resource.blob] : [];
  });
  return (_key, value) => (value && encoded.includes(value) ? "[The attached file.]" : value);
}

function parseIfJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

/** A block of bytes has no text: the model gets it as a file. */
function textsOfBlock(block: ContentBlock): string[] {
  switch (block.type) {
    case "text":
      return [block.text];
    case "resource_link":
      return [`${block.name}: ${block.uri}`];
    case "resource":
      return "text" in block.resource ? [block.resource.text] : [];
    default:
      return [];
  }
}

/** The images, recordings and embedded resources of a result. */
export function filesOfResult({ content }: CallToolResult): AttachedFile[] {
  return content.flatMap((block): AttachedFile[] => {
    if (block.type === "image" || block.type === "audio") {
      const bytes = Buffer.from(block.data, "base64");
      return [{ name: block.type, mediaType: block.mimeType, bytes }];
    }
    if (block.type !== "resource") return [];
    const { resource } = block;
    const file = {
      name: unescapeUri(resource.uri.replace(/[?#].*/s, "")),
      mediaType: resource.mimeType,
    };
    return "text" in resource
      ? [{ ...file, bytes: Buffer.from(resource.text), isInText: true }]
      : [{ ...file, bytes: Buffer.from(resource.blob, "base64") }];
  });
}
