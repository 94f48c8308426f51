import { type Markdown, type Rendered, toPlainText } from "@forkline/sdk";
import { limits } from "./config.ts";

const STYLES: Record<string, string> = {
  strong: "\x02",
  heading: "\x02",
  emphasis: "\x1d",
  delete: "\x1e",
};
const STYLE_CODES = Object.values(STYLES);

/** Removes control characters, which the server would read as CTCP, colours or a command's end. */
const withoutControls = (text: string): string =>
  text
    .replace(/\r\n?/g, "\n")
    .replaceAll("\t", "    ")
    .replace(/[^\P{Cc}\n]/gu, "");

/** A copy with IRC's style codes as text. Each is a switch, so one that is on is not set again. */
function styled(node: Markdown.Nodes, on: string[]): Markdown.Nodes {
  const copy = { ...node };
  if ("value" in copy) copy.value = withoutControls(copy.value);
  if ("url" in copy) copy.url = withoutControls(copy.url);
  if ("alt" in copy) copy.alt = withoutControls(copy.alt ?? "");
  if (!("children" in copy)) return copy;
  const code = STYLES[node.type] ?? "";
  const children = copy.children.map((child) => styled(child, [...on, code]));
  const mark = code && !on.includes(code) ? [{ type: "text", value: code }] : [];
  return Object.assign(copy, { children: [...mark, ...children, ...mark] });
}

/** The lines that show something. They keep style codes, and no other control character. */
export function linesOf(text: string): string[] {
  return text
    .split(/[\r\n]/)
    .map((line) => line.replace(/\p{Cc}/gu, (code) => (STYLE_CODES.includes(code) ? code : "")))
    .map((line) => line.trimEnd())
    .filter((line) => /[^\s\p{Cc}]/u.test(line));
}

/** A message is one line. A second line counts as a full message, so the host cuts before it. */
export function render(tree: Markdown.Root): Rendered {
  const lines = linesOf(toPlainText(styled(tree, [])));
  const text = lines.join("\n");
  const breaks = Math.max(lines.length - 1, 0);
  return { text, size: Buffer.byteLength(text) + breaks * limits.textLength };
}
