import type { CallToolResult, ContentBlock } from "@modelcontextprotocol/sdk/types.js";

export function textOfResult({ content, structuredContent }: CallToolResult): string {
  if (content.length === 0 && structuredContent) return JSON.stringify(structuredContent);
  return content.map(textOfBlock).join("\n");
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
