import { type Markdown, type Rendered, toPlainText } from "@forkline/sdk";
import { gfmToMarkdown } from "mdast-util-gfm";
import { defaultHandlers, type Handle, type Options, toMarkdown } from "mdast-util-to-markdown";
import { limits } from "./config.ts";
import { moveMarkEdges } from "./mark-edges.ts";
import { escapeText } from "./markup.ts";

/** What would end an address early, or be read as markup inside it. */
const UNSAFE_IN_ADDRESS = /[\s\p{Cc}<>()\\|`]|&(?=#?\w+;)/gu;
/** Slack takes 50 blocks in a message, and one is kept for buttons. */
const MAX_BLOCKS = 49;
/** Stands for a `&#x` that someone wrote in code, while the writer's own references are removed. */
const LITERAL_REFERENCE = "&\0#x";
const NO_BREAK_SPACE = "\u00a0";

/** Escapes for Markdown, but writes `&`, `<` and `>` as entities: a backslash stops no mention. */
const writeText: Handle = (node: Markdown.Text, _parent, state, info) =>
  state
    .safe(node.value, info)
    .replace(/&#x\w+;|\\?([&<>])|\\./g, (match, reserved?: string) =>
      reserved ? escapeText(reserved) : match,
    );

/** Always `[label](address)`, for an image too. Slack reads `<address>` as its own markup. */
const writeLink: Handle = (node: Markdown.Link | Markdown.Image, _parent, state, info) => {
  const words: Markdown.Text = {
    type: "text",
    value: toPlainText({ ...node, url: "" }) || node.url,
  };
  const children = "children" in node && node.children.length > 0 ? node.children : [words];
  // A link cannot hold another, so an image inside one is only its description.
  if (state.stack.includes("label")) return writeText(words, undefined, state, info);
  const exit = state.enter("label");
  const label = state.containerPhrasing(
    { type: "paragraph", children },
    { ...info, before: "[", after: "]" },
  );
  exit();
  return `[${label}](${node.url.replace(UNSAFE_IN_ADDRESS, percentEncode)})`;
};

/** Keeps only a plain name as the language, because a mention there would notify people. */
const writeCode: Handle = (node: Markdown.Code, parent, state, info) => {
  const lang = node.lang?.match(/^[\w+#.-]+/)?.[0];
  return defaultHandlers.code({ type: "code", value: node.value, lang }, parent, state, info);
};

/** Always asterisks. The writer may choose underscores, which work inside a word only by references. */
function markWriter(marker: string): Handle {
  const write: Handle = (node: Markdown.Strong | Markdown.Emphasis, _parent, state, info) =>
    marker + state.containerPhrasing(node, { ...info, before: "*", after: "*" }) + marker;
  return Object.assign(write, { peek: () => "*" });
}

const OPTIONS: Options = {
  extensions: [gfmToMarkdown({ tablePipeAlign: false })],
  handlers: {
    text: writeText,
    break: (_node, ...rest) => writeText({ type: "text", value: "\n" }, ...rest),
    link: Object.assign(writeLink, { peek: () => "[" }),
    image: writeLink,
    strong: markWriter("**"),
    emphasis: markWriter("*"),
    code: writeCode,
  },
  bullet: "-",
  rule: "-",
};

/**
 * Writes the text of a Markdown block. `extra` is the same in plain words, which notifications,
 * search and screen readers use. `size` is in bytes, as `chat.update` counts them, and is over the
 * limit for text that would make too many blocks, so that the host splits it.
 */
export function render(tree: Markdown.Root): Rendered {
  const plain = toPlainText(tree).trim();
  const text = plain ? withoutReferences(toMarkdown(prepare(moveMarkEdges(tree)), OPTIONS)) : "";
  const bytes = Math.max(Buffer.byteLength(text), Buffer.byteLength(escapeText(plain)));
  const blocks = countBlocks(tree.children);
  const sizeOfBlocks =
    blocks > MAX_BLOCKS ? Math.ceil((limits.textLength * blocks) / MAX_BLOCKS) : 0;
  return { text, size: Math.max(bytes, sizeOfBlocks), extra: { plain } };
}

/**
 * The most blocks that Slack makes of this Markdown. Each heading, table, rule and piece of code
 * may become a block of its own, and so may each stretch of text between them.
 */
function countBlocks(nodes: Markdown.RootContent[]): number {
  const kinds = nodes.flatMap(blockKinds);
  return kinds.filter((kind, index) => kind !== "text" || kinds[index - 1] !== "text").length;
}

function blockKinds(node: Markdown.RootContent): string[] {
  if (node.type === "list" || node.type === "listItem" || node.type === "blockquote") {
    return node.children.flatMap(blockKinds);
  }
  return [node.type === "paragraph" ? "text" : node.type];
}

/** Joins the lines of headings and cells, and hides each `&#x` in code. Changes the tree. */
function prepare<Node extends Markdown.Nodes>(node: Node, oneLine = false): Node {
  if (oneLine && node.type === "break") Object.assign(node, { type: "text", value: " " });
  if (oneLine && "value" in node) node.value = node.value.replace(/[\r\n]+/g, " ");
  if (node.type === "code" || node.type === "inlineCode") {
    node.value = node.value.replaceAll("&#x", LITERAL_REFERENCE);
  }
  for (const child of "children" in node ? node.children : []) {
    prepare(child, oneLine || node.type === "heading" || node.type === "tableCell");
  }
  return node;
}

/**
 * Writes out the numeric character references that the Markdown writer uses for blank lines and for
 * spaces at a line's ends. Slack would show them as written.
 */
function withoutReferences(markdown: string): string {
  return (
    markdown
      .replace(/(?:&#xD;)?&#xA;|&#xD;/g, "\n")
      // Markdown drops a line's indent, or takes it for code.
      .replace(/^&#x(?:20|9);[ \t]*/gm, (indent) =>
        NO_BREAK_SPACE.repeat(indent.replace(/&#x\w+;/, " ").length),
      )
      .replace(/&#x(\w+);/g, (_, hex: string) => String.fromCodePoint(Number.parseInt(hex, 16)))
      .replaceAll(LITERAL_REFERENCE, "&#x")
      .replace(/\n$/, "")
  );
}

function percentEncode(character: string): string {
  return Buffer.from(character).toString("hex").toUpperCase().replace(/../g, "%$&");
}
