import { type Json, type Markdown, type Rendered, toPlainText } from "@forkline/sdk";
import type { Bridged } from "./load.ts";

/** Adapters and platforms turn `@name` into a mention. A zero-width space keeps it a word. */
const withoutMentions = (text: string): string => text.replace(/(?<!\w)@(?=\w)/g, "@\u200B");

/** A copy of the tree that notifies nobody, and has no node that adapters drop. */
function forAdapter(node: Markdown.Nodes): Markdown.Nodes {
  if (node.type === "text") return { type: "text", value: withoutMentions(node.value) };
  if (node.type === "image") {
    const label = withoutMentions(node.alt || node.url);
    return { type: "link", url: node.url, children: [{ type: "text", value: label }] };
  }
  const { position: _position, ...copy } = node;
  const children = "children" in node ? { children: node.children.map(forAdapter) } : {};
  return { ...copy, ...children } as Markdown.Nodes;
}

export function renderFor({ adapter, platform }: Bridged, tree: Markdown.Root): Rendered {
  if (platform.hasNoMentions && platform.write) return { text: platform.write(tree, adapter) };
  const safe = forAdapter(tree) as Markdown.Root;
  if (platform.write) return { text: platform.write(safe, adapter) };
  // Some adapters choose a parse mode by the kind of message, so an unknown one gets the tree itself.
  const extra: Json = JSON.parse(JSON.stringify(safe));
  return { text: toPlainText(safe), size: adapter.renderFormatted(safe).length, extra };
}
