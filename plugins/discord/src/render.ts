import { alignTable, listMarker, type Markdown, type Rendered, toPlainText } from "@forkline/sdk";

/** How a block is nested. */
interface Position {
  indent: string;
  /** Discord has one level of quoting. */
  quoted: boolean;
}

const MARKS = { strong: "**", emphasis: "*", delete: "~~" };
const WEB_ADDRESS = /^https?:\/\/\S/i;
const ZERO_WIDTH_SPACE = "\u200b";

/** Writes a tree in Discord's Markdown. Pings are turned off where it is sent, not here. */
export function render(tree: Markdown.Root): Rendered {
  return { text: blocks(tree.children, { indent: "", quoted: false }, "\n\n").trim() };
}

/** Keeps Discord from reading any of a text as inline markup. */
export function escapeText(text: string): string {
  return text.replace(/[\\*_~|`[<]/g, "\\$&");
}

function blocks(nodes: Markdown.RootContent[], at: Position, gap: string): string {
  return nodes
    .map((node) => block(node, at))
    .filter((text) => text.trim())
    .join(gap);
}

function block(node: Markdown.RootContent, at: Position): string {
  switch (node.type) {
    case "code":
      return fence(node.value, node.lang);
    case "table":
      return fence(alignTable(node));
    case "list":
      return node.children.map((item, index) => listItem(node, item, index, at)).join("\n");
    case "blockquote": {
      if (at.quoted) return blocks(node.children, at, "\n\n");
      const body = blocks(node.children, { indent: "", quoted: true }, "\n\n");
      return body && prefixLines(body, "> ");
    }
    case "heading": {
      const marks = node.depth > 3 ? [MARKS.strong] : [];
      const title = inlines(node.children, marks).replaceAll("\n", " ").trim();
      if (!title) return "";
      return at.indent + (node.depth > 3 ? `**${title}**` : `${"#".repeat(node.depth)} ${title}`);
    }
    default:
      return prefixLines(escapeLineStarts(inline(node, [])), at.indent);
  }
}

function listItem(
  list: Markdown.List,
  item: Markdown.ListItem,
  index: number,
  at: Position,
): string {
  const marker = listMarker(list, index).replace("•", "-");
  const indent = at.indent + " ".repeat(marker.length);
  const body = blocks(item.children, { ...at, indent }, "\n");
  // Fences and quotes are never indented: Discord would keep the spaces.
  const rest = body.startsWith(indent) ? body.slice(indent.length) : body && `\n${body}`;
  return at.indent + marker + rest;
}

function inlines(nodes: Markdown.RootContent[], marks: string[]): string {
  return nodes.map((node) => inline(node, marks)).join("");
}

/** `marks` lists the open marks, because writing one of them again would close it. */
function inline(node: Markdown.RootContent, marks: string[]): string {
  switch (node.type) {
    case "strong":
    case "emphasis":
    case "delete": {
      const mark = MARKS[node.type];
      if (marks.includes(mark)) return inlines(node.children, marks);
      const body = inlines(node.children, [...marks, mark]);
      return body.trim() ? mark + body + mark : body;
    }
    case "inlineCode": {
      const code = separateBackticks(node.value.replaceAll("\n", " "));
      return code.includes("`") ? `\`\` ${code} \`\`` : `\`${code}\``;
    }
    case "link":
      return link(node.children.map(toPlainText).join(""), node.url, inlines(node.children, marks));
    case "image":
      return link(node.alt ?? "", node.url, escapeText(node.alt ?? ""));
    default:
      return "children" in node ? inlines(node.children, marks) : escapeText(toPlainText(node));
  }
}

function link(plain: string, url: string, marked: string): string {
  if (!WEB_ADDRESS.test(url)) {
    if (!plain) return escapeText(url);
    const isAddress = url.replace(/^mailto:/, "") === plain;
    return !url || isAddress ? marked : `${marked} (${escapeText(url)})`;
  }
  // The angle brackets end the address, so that it cannot swallow the markup after it.
  const address = `<${url.replace(/[\s<>]/g, encodeURIComponent)}>`;
  if (!plain.trim() || plain === url) return address;
  if (url === `http://${plain}`) return marked;
  // Discord does not mask an address behind a label that could pass for another one, and it
  // shows the backslashes in a label.
  const canMask = !/[[\]\n]|:\/\//.test(plain) && !marked.includes("\\");
  return canMask ? `[${marked}](${address})` : `${marked} (${address})`;
}

function fence(code: string, language?: string | null): string {
  if (!code.trim()) return "";
  const name = language && /^[\w+#.-]{1,32}$/.test(language) ? language : "";
  const body = code.replace(/`{3,}/g, separateBackticks);
  return `\`\`\`${name}\n${body}\n\`\`\``;
}

/** Discord has no longer fences and no escapes in code, so a run of backticks must be broken up. */
function separateBackticks(code: string): string {
  return code.replace(/`(?=`)/g, `\`${ZERO_WIDTH_SPACE}`);
}

/** Keeps a line from starting a heading, a quote, small print or a list. */
function escapeLineStarts(text: string): string {
  return text.replace(/^( *)([#>]|-(?=[ #]))/gm, "$1\\$2").replace(/^( *\d+)\.(?= )/gm, "$1\\.");
}

function prefixLines(text: string, prefix: string): string {
  return prefix + text.replaceAll("\n", `\n${prefix}`);
}
