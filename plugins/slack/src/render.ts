import { type Markdown, type Rendered, toPlainText } from "@forkline/sdk";
import { gfmToMarkdown } from "mdast-util-gfm";
import { defaultHandlers, type Handle, type Options, toMarkdown } from "mdast-util-to-markdown";
import { escapeText } from "./markup.ts";

/** What would end an address early, or be read as markup inside it. */
const UNSAFE_IN_ADDRESS = /[\s\p{Cc}<>()\\|`]|&(?=#?\w+;)/gu;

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

/** The language is outside the code, where a mention would count, so only a name is kept. */
const writeCode: Handle = (node: Markdown.Code, parent, state, info) => {
  const lang = node.lang?.match(/^[\w+#.-]+/)?.[0];
  return defaultHandlers.code({ type: "code", value: node.value, lang }, parent, state, info);
};

const OPTIONS: Options = {
  extensions: [gfmToMarkdown({ tablePipeAlign: false })],
  handlers: {
    text: writeText,
    break: (_node, ...rest) => writeText({ type: "text", value: "\n" }, ...rest),
    link: Object.assign(writeLink, { peek: () => "[" }),
    image: writeLink,
    code: writeCode,
  },
  bullet: "-",
  rule: "-",
};

/**
 * Writes the text of a Markdown block. `extra` is the same in plain words, which notifications,
 * search and screen readers use. Sizes are in bytes, as `chat.update` counts them.
 */
export function render(tree: Markdown.Root): Rendered {
  const plain = toPlainText(tree).trim();
  const text = plain ? toMarkdown(tree, OPTIONS).replace(/\n$/, "") : "";
  const size = Math.max(Buffer.byteLength(text), Buffer.byteLength(escapeText(plain)));
  return { text, size, extra: { plain } };
}

function percentEncode(character: string): string {
  return Buffer.from(character).toString("hex").toUpperCase().replace(/../g, "%$&");
}
