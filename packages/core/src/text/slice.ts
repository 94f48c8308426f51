// A tree is addressed by offsets into its flat text, so that a part is a range and a cut is a number.
import type { Markdown } from "@forkline/sdk";

type Node = Markdown.Nodes;
type Parent = Markdown.Parents;

/** Ends a block in the flat text. */
export const BLOCK_END = "\u2029";
/** Stands for a node that has no text and cannot be cut. */
const ATOM = "\ufffc";

interface Layout {
  text: string;
  /** Where each child starts. */
  starts: number[];
}

/** Nodes are never changed, so a layout holds for as long as its node lives. */
const layouts = new WeakMap<Parent, Layout>();

/** All of a node's text, with a mark after each block, line and cell. */
export function flatten(node: Node): string {
  if ("children" in node) return layOut(node).text;
  if (node.type === "code") return node.value + BLOCK_END;
  if (node.type === "thematicBreak") return ATOM + BLOCK_END;
  if (node.type === "break") return "\n";
  return "value" in node ? node.value : ATOM;
}

function layOut(node: Parent): Layout {
  let layout = layouts.get(node);
  if (!layout) {
    layout = { text: "", starts: [] };
    for (const child of node.children) {
      layout.starts.push(layout.text.length);
      layout.text += flatten(child);
    }
    layout.text += endOf(node);
    layouts.set(node, layout);
  }
  return layout;
}

function endOf(node: Parent): string {
  if (node.type === "paragraph" || node.type === "tableRow") return BLOCK_END;
  // Only a space, so that a heading stays with what follows it.
  if (node.type === "heading" || node.type === "tableCell") return " ";
  if (node.children.length > 0) return "";
  return node.type === "link" ? ATOM : BLOCK_END;
}

/** The range `from` to `to` of a tree, inside all the nodes that hold it. */
export function slice(root: Markdown.Root, from: number, to: number): Markdown.Root {
  return { type: "root", children: sliceChildren(root, from, to) as Markdown.RootContent[] };
}

function sliceNode(node: Node, from: number, to: number): Node[] {
  const { length } = flatten(node);
  if (node.type === "break") return from < 0 && to > length ? [node] : [];
  if (from <= 0 && to > length) return [node];
  if ("value" in node) return sliceValue(node, from, to);
  if (!("children" in node) || node.children.length === 0) return from <= 0 ? [node] : [];
  if (node.type === "list") return sliceList(node, from, to);
  if (node.type === "table") return sliceTable(node, from, to);
  const children = sliceChildren(node, from, to);
  return children.length > 0 ? [{ ...node, children } as Node] : [];
}

/** The white space at a cut is dropped, except that code and a line's indent stay as they are. */
function sliceValue(node: Extract<Node, Markdown.Literal>, from: number, to: number): Node[] {
  if (node.type === "code" && from <= 0 && to >= node.value.length) return [node];
  let value = node.value.slice(Math.max(from, 0), to);
  if (node.type === "text") {
    if (from > 0) value = value.replace(/^[\r\n]+/, "");
    if (to <= node.value.length) value = value.trimEnd();
  } else if (to <= node.value.length) value = value.replace(/\r?\n$/, "");
  return value ? [{ ...node, value }] : [];
}

function sliceChildren(node: Parent, from: number, to: number): Node[] {
  const { starts } = layOut(node);
  const first = childAt(node, from);
  return node.children.slice(first, childAt(node, to - 1) + 1).flatMap((child, index) => {
    const start = starts[first + index] ?? 0;
    return sliceNode(child, from - start, to - start);
  });
}

/** The rest of an item that was cut stands ahead of the list, so that no mark is shown twice. */
function sliceList(list: Markdown.List, from: number, to: number): Node[] {
  const first = childAt(list, from);
  const start = layOut(list).starts[first] ?? 0;
  const item = list.children[first];
  if (item && from > start) {
    const end = start + flatten(item).length;
    const rest = first + 1 < list.children.length && to > end ? sliceList(list, end, to) : [];
    return [...sliceChildren(item, from - start, to - start), ...rest];
  }
  const children = sliceChildren(list, from, to) as Markdown.ListItem[];
  if (children.length === 0) return [];
  return [{ ...list, children, start: list.ordered ? (list.start ?? 1) + first : list.start }];
}

/** Every part has the header, and a row that is cut keeps each cell in its column. */
function sliceTable(table: Markdown.Table, from: number, to: number): Node[] {
  const { starts } = layOut(table);
  const first = Math.max(childAt(table, from), 1);
  const rows = table.children.slice(first, childAt(table, to - 1) + 1).map((row, index) => {
    const start = starts[first + index] ?? 0;
    return sliceRow(row, from - start, to - start);
  });
  // A header is not left alone at the end of a part.
  if (rows.length === 0 && table.children.length > 1) return [];
  return [{ ...table, children: [...table.children.slice(0, 1), ...rows] }];
}

function sliceRow(row: Markdown.TableRow, from: number, to: number): Markdown.TableRow {
  if (from <= 0 && to >= flatten(row).length) return row;
  const { starts } = layOut(row);
  const children = row.children.map((cell, column) => {
    const start = starts[column] ?? 0;
    const inside = to > start && from < start + flatten(cell).length;
    const content = inside ? sliceChildren(cell, from - start, to - start) : [];
    return { ...cell, children: content as Markdown.PhrasingContent[] };
  });
  return { ...row, children };
}

/** The index of the child that holds an offset, or of the nearest one. */
function childAt(node: Parent, offset: number): number {
  const { starts } = layOut(node);
  let [low, high] = [0, starts.length];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if ((starts[middle] ?? 0) <= offset) low = middle;
    else high = middle;
  }
  return low;
}
