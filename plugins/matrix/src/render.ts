/** Markdown as a message's plain `body`, and as the HTML subset of its `formatted_body`. */
import { type Markdown, type Rendered, toPlainText } from "@forkline/sdk";

const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };
const escapeHtml = (text: string): string => text.replace(/[&<>"]/g, (it) => ENTITIES[it] ?? it);

/** The schemes that the specification allows in a link. */
const LINKABLE = /^(https?|ftp|mailto|magnet):/i;

const tag = (name: string, inside: string, attributes = ""): string =>
  `<${name}${attributes}>${inside}</${name}>`;
const childrenOf = (node: Markdown.Parents): string => node.children.map(toHtml).join("");
const textToHtml = (text: string): string => escapeHtml(text).replaceAll("\n", "<br>");

/** A lone paragraph is left bare, because apps put a margin around `<p>`. */
function blocksOf({ children }: Markdown.Root | Markdown.ListItem): string {
  const isAlone = children.filter(({ type }) => type === "paragraph").length === 1;
  return children
    .map((child, index) =>
      isAlone && index === 0 && child.type === "paragraph" ? childrenOf(child) : toHtml(child),
    )
    .join("");
}

function tableToHtml({ children }: Markdown.Table): string {
  const [head = "", ...body] = children.map((row, index) =>
    tag("tr", row.children.map((cell) => tag(index ? "td" : "th", childrenOf(cell))).join("")),
  );
  return tag("table", tag("thead", head) + tag("tbody", body.join("")));
}

/** Apps show only images from a homeserver, so an image becomes a link. */
function linkToHtml(node: Markdown.Link | Markdown.Image): string {
  if (!LINKABLE.test(node.url)) return textToHtml(toPlainText(node));
  const label = node.type === "link" ? childrenOf(node) : escapeHtml(node.alt ?? "");
  return tag("a", label || escapeHtml(node.url), ` href="${escapeHtml(node.url)}"`);
}

function toHtml(node: Markdown.Nodes): string {
  switch (node.type) {
    case "root":
      return blocksOf(node);
    case "paragraph":
      return tag("p", childrenOf(node));
    case "heading":
      return tag(`h${node.depth}`, childrenOf(node));
    case "strong":
    case "blockquote":
      return tag(node.type, childrenOf(node));
    case "emphasis":
      return tag("em", childrenOf(node));
    case "delete":
      return tag("del", childrenOf(node));
    case "inlineCode":
      return tag("code", escapeHtml(node.value));
    case "code": {
      const language = node.lang ? ` class="language-${escapeHtml(node.lang)}"` : "";
      return tag("pre", tag("code", escapeHtml(node.value), language));
    }
    case "list": {
      const start = node.ordered && node.start !== 1 ? ` start="${node.start}"` : "";
      return tag(node.ordered ? "ol" : "ul", childrenOf(node), start);
    }
    case "listItem": {
      const box = typeof node.checked === "boolean" ? (node.checked ? "☑ " : "☐ ") : "";
      return tag("li", box + blocksOf(node));
    }
    case "table":
      return tableToHtml(node);
    case "link":
    case "image":
      return linkToHtml(node);
    case "thematicBreak":
      return "<hr>";
    default:
      return textToHtml(toPlainText(node));
  }
}

const bytesInJson = (text: string): number => Buffer.byteLength(JSON.stringify(text)) - 2;

/** `extra` is the HTML. Text without markup has none. */
export function render(tree: Markdown.Root): Rendered {
  const text = toPlainText(tree);
  const html = toHtml(tree);
  if (html === textToHtml(text)) return { text, size: bytesInJson(text) };
  return { text, size: bytesInJson(text) + bytesInJson(html), extra: html };
}

/** The keys of an event's content that hold rendered text. */
export function textContent({ text, extra }: Rendered): Record<string, string> {
  if (typeof extra !== "string") return { body: text };
  return { body: text, format: "org.matrix.custom.html", formatted_body: extra };
}
