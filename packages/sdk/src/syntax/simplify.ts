// Reduces a tree to the kinds of node that a chat can show, without losing any text.
import type { Definition, FootnoteDefinition, Link, Nodes, Root, RootContent, Text } from "mdast";
import { splitAddress } from "./addresses.ts";

const WEB_OR_MAIL = /^(?:https?|mailto):/i;
const LETTER_OR_DIGIT = /[a-z\d]/i;
const POWERS = /^[a-z\d)]\*\*[a-z\d].*[ +/-].*[a-z\d)]\*\*[a-z\d]$/i;

const text = (value: string): Text => ({ type: "text", value });

/** Resolves references, and turns back into text what only looks like markup. Changes the tree. */
export function simplify(root: Root, source: string): Root {
  const definitions = new Map<string, Definition>();
  const used = new Set<string>();
  const collectReferences = (node: Nodes): void => {
    if (node.type === "definition" && !definitions.has(node.identifier)) {
      definitions.set(node.identifier, node);
    }
    if (node.type === "linkReference" || node.type === "imageReference") used.add(node.identifier);
    if ("children" in node) node.children.forEach(collectReferences);
  };

  const rewrite = (node: RootContent): RootContent[] => {
    if ("children" in node) Object.assign(node, { children: node.children.flatMap(rewrite) });
    const { position } = node;
    const [start, end] = [position?.start.offset ?? 0, position?.end.offset ?? 0];
    switch (node.type) {
      case "linkReference":
      case "imageReference": {
        const { url = "", title = null } = definitions.get(node.identifier) ?? {};
        return node.type === "linkReference"
          ? [{ type: "link", url, title, children: node.children, position }]
          : [{ type: "image", url, title, alt: node.alt, position }];
      }
      case "definition":
        if (used.has(node.identifier) && definitions.get(node.identifier) === node) return [];
        return [{ type: "paragraph", children: [text(source.slice(start, end))], position }];
      case "footnoteReference":
        return [text(source.slice(start, end))];
      case "footnoteDefinition":
        return footnote(node);
      case "link":
        if (!position) return endAddress(node);
        // <ann@example.org> keeps its brackets, and <std::vector> is no address.
        if (source[start] !== "<") return [node];
        if (!WEB_OR_MAIL.test(node.url)) return [text(source.slice(start, end))];
        return [text("<"), node, text(">")];
      case "emphasis": {
        // 2*3*4 is a product.
        const inWord = [source[start - 1], source[end]].every((c) => LETTER_OR_DIGIT.test(c ?? ""));
        return inWord ? [text("*"), ...node.children, text("*")] : [node];
      }
      case "strong":
        // x**2 + y**2 holds two powers.
        return POWERS.test(source.slice(Math.max(start - 1, 0), end + 1))
          ? [text("**"), ...node.children, text("**")]
          : [node];
      default:
        return [node];
    }
  };

  collectReferences(root);
  return { ...root, children: root.children.flatMap(rewrite) };
}

/** A link with no position is a bare address that was found in a text node, after parsing. */
function endAddress(link: Link): RootContent[] {
  const [label] = link.children;
  const [address, rest] = splitAddress(label?.type === "text" ? label.value : "");
  if (!rest) return [link];
  return [{ ...link, url: link.url.slice(0, -rest.length), children: [text(address)] }, text(rest)];
}

/** A footnote stays where it was written, behind its mark. Only its first block has a position. */
function footnote({ label, children, position }: FootnoteDefinition): RootContent[] {
  const [first] = children;
  const opening = first?.type === "paragraph" ? [text(" "), ...first.children] : [];
  return [
    { type: "paragraph", children: [text(`[^${label}]:`), ...opening], position },
    ...children.slice(opening.length > 0 ? 1 : 0).map((node) => ({ ...node, position: undefined })),
  ];
}
