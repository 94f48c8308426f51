// Each part repeats the markup around its text: a link's address, a table's header, a block's
// language. Where that would leave too little room, the markup becomes text, which can be cut.
import { type Markdown, toPlainText } from "@forkline/sdk";
import { type Format, paragraphOf, rootOf, sizeOf, textOf } from "./format.ts";

type Node = Markdown.RootContent;

/** The share of a part that repeated markup may take. */
const MAX_MARKUP_SHARE = 0.75;
/** No renderer makes a character larger than this, so shorter markup needs no measuring. */
const MAX_GROWTH = 16;

/** Makes a function that turns markup too large to repeat into text. Results are cached by node. */
export function createMarkupShrinker(format: Format): (nodes: Node[]) => Node[] {
  const done = new WeakMap<Node, Node[]>();
  return function shrink(nodes: Node[]): Node[] {
    const all: Node[] = [];
    for (const node of nodes) {
      let shrunk = done.get(node);
      if (!shrunk) {
        const inner = "children" in node ? { ...node, children: shrink(node.children) } : node;
        shrunk = shrinkNode(inner as Node, format);
        done.set(node, shrunk);
      }
      for (const each of shrunk) all.push(each);
    }
    return all;
  };
}

function shrinkNode(node: Node, format: Format): Node[] {
  const share = (block: Node): number => sizeOf(format.render(rootOf([block]))) / format.limit;
  const isShort = (...texts: unknown[]): boolean =>
    texts.join("").length * MAX_GROWTH < format.limit;
  switch (node.type) {
    case "image":
      if (isShort(node.url, node.title, node.alt)) return [node];
      return share(paragraphOf([node])) > MAX_MARKUP_SHARE ? [textOf(toPlainText(node))] : [node];
    case "link": {
      if (isShort(node.url, node.title) || share(paragraphOf([node])) <= 1) return [node];
      const label = node.children.map(toPlainText).join("");
      if (!label || toPlainText(node) === label) return [textOf(toPlainText(node))];
      if (share(paragraphOf([{ ...node, children: [textOf("x")] }])) <= MAX_MARKUP_SHARE)
        return [node];
      return [...node.children, textOf(` (${node.url})`)];
    }
    case "code":
      if (isShort(node.lang, node.meta) || share({ ...node, value: "x" }) <= MAX_MARKUP_SHARE) {
        return [node];
      }
      return [
        paragraphOf([textOf(`${node.lang ?? ""} ${node.meta ?? ""}`.trim())]),
        { type: "code", value: node.value },
      ];
    case "table":
      if (share({ ...node, children: node.children.slice(0, 1) }) <= MAX_MARKUP_SHARE)
        return [node];
      return node.children.map((row) =>
        paragraphOf(
          row.children.flatMap((cell, column) =>
            column > 0 ? [textOf(" | "), ...cell.children] : cell.children,
          ),
        ),
      );
    default:
      return [node];
  }
}
