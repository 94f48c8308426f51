import type { Markdown } from "@forkline/sdk";
import { flatten } from "./slice.ts";

type Node = Markdown.RootContent;

/**
 * Drops the nodes that end before `offset`, so that a preview's cost does not grow with what is
 * sealed. Offsets count the nodes as `loosen` gives them; `dropped` is how far they all move.
 */
export function prune(
  blocks: Node[],
  offset: number,
  loosen: (nodes: Node[]) => Node[],
): { blocks: Node[]; dropped: number } {
  const lengthOf = (nodes: Node[]): number =>
    loosen(nodes).reduce((sum, node) => sum + flatten(node).length, 0);
  let dropped = 0;
  /** The last node always stays, since it may go on. */
  const dropFrom = (nodes: Node[], end: number): Node[] => {
    let count = 0;
    for (; count < nodes.length - 1; count++) {
      const length = lengthOf(nodes.slice(count, count + 1));
      if (dropped + length >= end) break;
      dropped += length;
    }
    return nodes.slice(count);
  };

  const [first, ...others] = dropFrom(blocks, offset);
  if (!first) return { blocks, dropped };
  if (!("children" in first) || loosen([first])[0]?.type !== first.type) {
    return { blocks: [first, ...others], dropped };
  }
  const header: Node[] = first.children.slice(0, first.type === "table" ? 1 : 0);
  const rest = dropFrom(first.children.slice(header.length), offset - lengthOf(header));
  const numbering = first.type === "list" &&
    first.ordered && { start: (first.start ?? 1) + first.children.length - rest.length };
  const shorter = { ...first, ...numbering, children: header.concat(rest) } as Node;
  return { blocks: [shorter, ...others], dropped };
}
