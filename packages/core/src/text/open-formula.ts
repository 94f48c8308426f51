import type { Markdown } from "@forkline/sdk";

/** Code, whole formulas and escapes, which the search for an open formula steps over. */
const CLOSED = /`[^`]*`?|\$\$.+?\$\$|\\\(.*?\\\)|\\\[.*?\\\]|\\[^([]/s;
/** Dollar signs count as an opener only once something follows that Markdown would change. */
const OPENER =
  /\$\$(?=.*[\\*_\n])|(?<![A-Za-z])\\[([](?![\w ]*[)\]])|(?<![\w$])\$(?![\s\d$])(?=[^$\n]*\\[^$\n]*$)/s;
const OPEN_FORMULA = new RegExp(`${CLOSED.source}|(${OPENER.source})`, "gs");
/** The parser takes no longer formula. */
const MAX_LENGTH = 4000;

/** Where an unfinished formula starts. Until it is closed, its backslashes would parse as escapes. */
export function openFormulaAt(source: string, blocks: Markdown.RootContent[]): number | undefined {
  const from = Math.max(
    source.lastIndexOf("\n\n"),
    endOfCode(blocks),
    source.length - MAX_LENGTH,
    0,
  );
  const open = [...source.slice(from).matchAll(OPEN_FORMULA)].find((match) => match[1]);
  return open && from + open.index;
}

/** Where the last code block ends, or 0 if there is none. */
function endOfCode(nodes: Markdown.RootContent[]): number {
  for (const node of nodes.toReversed()) {
    const inner = "children" in node ? endOfCode(node.children) : 0;
    const end = node.type === "code" ? node.position?.end.offset : inner;
    if (end) return end;
  }
  return 0;
}
