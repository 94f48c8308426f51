import { type Markdown, type Rendered, toPlainText } from "@forkline/sdk";
import { gfmToMarkdown } from "mdast-util-gfm";
import { type Handle, type Options, toMarkdown } from "mdast-util-to-markdown";
import { escapeText } from "./markup.ts";

/** Escapes for Markdown, but writes `&`, `<` and `>` as entities: a backslash stops no mention. */
const writeText: Handle = (node: Markdown.Text, _parent, state, info) =>
  state
    .safe(node.value, info)
    .replace(/&#x\w+;|\\?([&<>])|\\./g, (match, reserved?: string) =>
      reserved ? escapeText(reserved) : match,
    );

const OPTIONS: Options = {
  extensions: [gfmToMarkdown({ tablePipeAlign: false })],
  handlers: { text: writeText },
  bullet: "-",
  rule: "-",
  // Slack would read the `<address>` form as its own markup.
  resourceLink: true,
};

/**
 * Writes the text of a Markdown block. `extra` is the same in plain words, which notifications,
 * search and screen readers use. Sizes are in bytes, as `chat.update` counts them.
 */
export function render(tree: Markdown.Root): Rendered {
  const simple = simplify(tree, addressesIn(tree, new Map())) as Markdown.Root;
  const plain = toPlainText(simple).trim();
  const text = plain ? toMarkdown(simple, OPTIONS).replace(/\n+$/, "") : "";
  const size = Math.max(Buffer.byteLength(text), Buffer.byteLength(escapeText(plain)));
  return { text, size, extra: { plain } };
}

/** The addresses that reference-style links point at. The first definition of a name wins. */
function addressesIn(node: Markdown.Nodes, found: Map<string, string>): Map<string, string> {
  if (node.type === "definition" && !found.has(node.identifier)) {
    found.set(node.identifier, node.url);
  }
  if ("children" in node) for (const child of node.children) addressesIn(child, found);
  return found;
}

/** Leaves only what Slack can show, so that all words outside code pass through `writeText`. */
function simplify(node: Markdown.Nodes, addresses: Map<string, string>): Markdown.Nodes {
  const children = ("children" in node ? node.children : [])
    .filter((child) => child.type !== "definition")
    .map((child) => simplify(child, addresses));
  switch (node.type) {
    case "link":
      return link(node.url, children);
    case "linkReference":
      return link(addresses.get(node.identifier) ?? "", children);
    case "image":
      return link(node.url, [text(node.alt || node.url)]);
    case "imageReference":
      return link(addresses.get(node.identifier) ?? "", [text(node.alt ?? "")]);
    case "code":
      return { type: "code", value: node.value, lang: node.lang?.match(/^[\w+#.-]+/)?.[0] };
    case "html":
      return text(node.value);
    case "break":
      return text("\n");
    case "footnoteReference":
      return text(`[${node.label ?? node.identifier}]`);
    case "footnoteDefinition": {
      const words = children.map(toPlainText).join("\n");
      const note = text(`[${node.label ?? node.identifier}] ${words}`);
      return { type: "paragraph", children: [note] };
    }
    default:
      return "children" in node ? ({ ...node, children } as Markdown.Nodes) : node;
  }
}

function text(value: string): Markdown.Text {
  return { type: "text", value };
}

function link(address: string, label: Markdown.Nodes[]): Markdown.Link | Markdown.Text {
  const words = label.map(toPlainText).join("");
  if (!address) return text(words);
  const url = address.replace(/[\s<>\p{Cc}]/gu, encodeURIComponent);
  const children = words ? (label as Markdown.PhrasingContent[]) : [text(address)];
  return { type: "link", url, children };
}
