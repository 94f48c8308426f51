/**
 * CommonMark reads `**Note:**text` as plain asterisks, because the mark closes between punctuation
 * and a letter. The Markdown writer's remedy is a numeric character reference, which Slack shows as
 * written. This file moves the edges of such marks, so that the writer needs no remedy.
 */
import type { Markdown } from "@forkline/sdk";

type Mark = Markdown.Strong | Markdown.Emphasis | Markdown.Delete;
type Side = "start" | "end";

const ZERO_WIDTH_SPACE = "\u200b";
const EDGES = {
  start: { space: /^\s+/u, nonWord: /^[\s\p{P}\p{S}]+/u },
  end: { space: /(?<!\s)\s+$/u, nonWord: /(?<![\s\p{P}\p{S}])[\s\p{P}\p{S}]+$/u },
};

const textNode = (value: string): Markdown.Text => ({ type: "text", value });

const isMark = (node: Markdown.Nodes): node is Mark =>
  node.type === "strong" || node.type === "emphasis" || node.type === "delete";

/** Returns a copy in which no mark has a space at its edge, or punctuation beside an outer letter. */
export function moveMarkEdges<Node extends Markdown.Nodes>(node: Node, open: string[] = []): Node {
  if (!("children" in node)) return { ...node };
  const marks = isMark(node) ? [...open, node.type] : open;
  const copies = withoutRepeatedMarks(node.children, marks).map((child) =>
    moveMarkEdges(child, marks),
  );
  const children = copies.flatMap((child, index): Markdown.Nodes[] => {
    if (!isMark(child)) return [child];
    const before = takeEdge(child, "start", isLetterAt(copies[index - 1], "end"));
    const after = takeEdge(child, "end", isLetterAt(copies[index + 1], "start"));
    return [textNode(before), child, textNode(after)].filter((each) => !isEmpty(each));
  });
  return { ...node, children };
}

/** Unwraps a mark inside the same mark, and joins equal neighbours: their asterisks would cancel. */
function withoutRepeatedMarks(nodes: Markdown.Nodes[], open: string[]): Markdown.Nodes[] {
  const unwrap = (node: Markdown.Nodes): Markdown.Nodes[] =>
    isMark(node) && open.includes(node.type) ? node.children.flatMap(unwrap) : [node];
  const joined: Markdown.Nodes[] = [];
  for (const node of nodes.flatMap(unwrap)) {
    const last = joined.at(-1);
    if (last && isMark(last) && isMark(node) && last.type === node.type) {
      joined[joined.length - 1] = { ...last, children: [...last.children, ...node.children] };
    } else joined.push(node);
  }
  return joined;
}

function isEmpty(node: Markdown.Nodes): boolean {
  return isMark(node) ? node.children.every(isEmpty) : node.type === "text" && !node.value;
}

function isLetterAt(node: Markdown.Nodes | undefined, side: Side): boolean {
  return node?.type === "text" && node.value !== "" && !EDGES[side].nonWord.test(node.value);
}

/** Removes from one end of a mark the text that must stand outside it, and returns that text. */
function takeEdge(mark: Mark, side: Side, besideLetter: boolean): string {
  const edge = mark.children.at(side === "start" ? 0 : -1);
  if (!edge) return "";
  if (isMark(edge)) return takeEdge(edge, side, besideLetter);
  if (edge.type !== "text") {
    // The brackets of a link and the backticks of code cannot move, so a character goes between.
    if (besideLetter)
      mark.children[side === "start" ? "unshift" : "push"](textNode(ZERO_WIDTH_SPACE));
    return "";
  }
  const pattern = EDGES[side][besideLetter ? "nonWord" : "space"];
  const taken = pattern.exec(edge.value)?.[0] ?? "";
  edge.value = edge.value.replace(pattern, "");
  if (edge.value) return taken;
  mark.children.splice(side === "start" ? 0 : -1, 1);
  const more = takeEdge(mark, side, besideLetter && !taken);
  return side === "start" ? taken + more : more + taken;
}
