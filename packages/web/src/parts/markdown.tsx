/** Markdown as elements. No string is ever read as HTML, and no image is loaded. */
import { type Markdown as Md, parseMarkdown, toPlainText } from "@forkline/sdk";
import { type ComponentChildren, h, type VNode } from "preact";
import { useMemo } from "preact/hooks";
import { CodeBlock, Formula } from "./code.tsx";

const TAGS: Partial<Record<Md.Nodes["type"], string>> = {
  paragraph: "p",
  blockquote: "blockquote",
  emphasis: "em",
  strong: "strong",
  delete: "del",
};
/** A table scrolls sideways before its columns get narrower than this, on average. */
const COLUMN_EM = 9;
/**
 * A formula such as `$x$` or `$n = 2$`, which the parser leaves as text for want of any sign of TeX.
 * It has a letter and no word, and is neither a range of prices nor a shell's variables.
 */
const SIMPLE_FORMULA =
  /(?<![\w$])(\$(?=[^$]*[a-z])(?![\s$]|[^$]*[a-z]{4})[^$\n]{1,80}(?<!\s)\$)(?![\w{($])/i;
/** Deeper nesting than this is shown as plain text. */
const MAX_DEPTH = 40;

/** The address as the browser would follow it, if it is one for the web or for mail. */
function safeAddress(url: string): string | undefined {
  try {
    const { protocol, href } = new URL(url);
    return ["http:", "https:", "mailto:"].includes(protocol) ? href : undefined;
  } catch {
    return undefined;
  }
}

function link(url: string, label: ComponentChildren): ComponentChildren {
  const href = safeAddress(url);
  if (!href) return label;
  return (
    <a href={href} title={href} target="_blank" rel="noopener noreferrer">
      {label}
    </a>
  );
}

/** The parser gives a formula as code. Unlike code, its source starts with no backtick or indent. */
const isFormula = ({ position }: Md.Code | Md.InlineCode, source: string): boolean =>
  position?.start.offset !== undefined && /[$\\]/.test(source.charAt(position.start.offset));

function table(
  { children: [head, ...body], align }: Md.Table,
  source: string,
  depth: number,
): VNode {
  const row = (tag: string, { children }: Md.TableRow): VNode => (
    <tr>
      {children.map((cell, column) =>
        h(tag, { class: align?.[column] }, show(cell, source, depth + 1)),
      )}
    </tr>
  );
  return (
    <div class="wide">
      <table style={{ maxWidth: `max(100%, ${(align?.length ?? 1) * COLUMN_EM}em)` }}>
        <thead>{head && row("th", head)}</thead>
        <tbody>{body.map((each) => row("td", each))}</tbody>
      </table>
    </div>
  );
}

function show(node: Md.Nodes, source: string, depth: number): ComponentChildren {
  if (depth > MAX_DEPTH) return toPlainText(node);
  if (node.type === "table") return table(node, source, depth);
  const inner =
    "children" in node ? node.children.map((child) => show(child, source, depth + 1)) : [];
  switch (node.type) {
    case "heading":
      // The page's own headings take the first two levels.
      return h(`h${Math.min(node.depth + 2, 6)}`, null, inner);
    case "list":
      return node.ordered ? <ol start={node.start ?? 1}>{inner}</ol> : <ul>{inner}</ul>;
    case "listItem":
      if (typeof node.checked !== "boolean") return <li>{inner}</li>;
      return (
        <li class="task">
          <input type="checkbox" checked={node.checked} disabled aria-label="Done" />
          {inner}
        </li>
      );
    case "code":
      if (node.lang === "math" || isFormula(node, source)) return <Formula source={node.value} />;
      return <CodeBlock code={node.value} language={node.lang} />;
    case "inlineCode":
      return isFormula(node, source) ? <Formula source={node.value} /> : <code>{node.value}</code>;
    case "text":
      return node.value
        .split(SIMPLE_FORMULA)
        .map((piece, index) => (index % 2 ? <Formula key={index} source={piece} /> : piece));
    case "link":
      return link(node.url, inner.length > 0 ? inner : node.url);
    case "image":
      return link(node.url, `[Image${node.alt ? `: ${node.alt}` : ""}]`);
    case "break":
      return <br />;
    case "thematicBreak":
      return <hr />;
    default: {
      const tag = TAGS[node.type];
      return "value" in node ? node.value : tag ? h(tag, null, inner) : inner;
    }
  }
}

/** Text that is nested too deeply for the parser is shown as it was written. */
function parsed<T>(text: string, use: (tree: Md.Root) => T): T | string {
  try {
    return use(parseMarkdown(text));
  } catch {
    return text;
  }
}

export const plainTextOf = (markdown: string): string => parsed(markdown, toPlainText);

export function Markdown({ text, literal }: { text: string; literal?: boolean }): VNode {
  return useMemo(
    () => (
      <div class="markdown">
        {literal ? <p>{text}</p> : parsed(text, (tree) => show(tree, text, 0))}
      </div>
    ),
    [text, literal],
  );
}
