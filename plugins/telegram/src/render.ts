import { alignTable, listMarker, type Markdown, type Rendered, toPlainText } from "@forkline/sdk";
import type { Mark } from "./entities.ts";
import { Writer } from "./writer.ts";

const MARKS = {
  heading: "bold",
  strong: "bold",
  emphasis: "italic",
  delete: "strikethrough",
} as const;

/** Turns Markdown into text with Telegram's entities. It pings nobody. */
export function render(tree: Markdown.Root): Rendered {
  return new Renderer(tree).result();
}

class Renderer {
  readonly #out = new Writer();
  readonly #addresses = new Map<string, string>();
  readonly #referenced = new Set<string>();

  constructor(tree: Markdown.Root) {
    this.#collect(tree);
    this.#blocks(tree.children, "\n\n");
  }

  result(): Rendered {
    return this.#out.finish();
  }

  #collect(node: Markdown.Nodes): void {
    if (node.type === "definition" && !this.#addresses.has(node.identifier)) {
      this.#addresses.set(node.identifier, node.url);
    }
    if ("referenceType" in node) this.#referenced.add(node.identifier);
    if ("children" in node) for (const child of node.children) this.#collect(child);
  }

  #blocks(nodes: Markdown.Nodes[], gap: string): void {
    nodes.forEach((node, index) => {
      if (index > 0) this.#out.separate(gap);
      this.#node(node);
    });
  }

  #node(node: Markdown.Nodes): void {
    const out = this.#out;
    switch (node.type) {
      case "paragraph":
        this.#blocks(node.children, "");
        break;
      case "heading":
      case "strong":
      case "emphasis":
      case "delete":
        out.marked({ type: MARKS[node.type] }, () => this.#blocks(node.children, ""));
        break;
      case "blockquote":
        out.marked({ type: "blockquote" }, () => this.#blocks(node.children, "\n\n"));
        break;
      case "inlineCode":
        this.#literal({ type: "code" }, node.value);
        break;
      case "code":
        this.#literal({ type: "pre", language: node.lang?.match(/^[\w#+.-]+/)?.[0] }, node.value);
        break;
      case "table":
        this.#literal({ type: "pre" }, alignTable(node));
        break;
      case "list":
        node.children.forEach((item, index) => {
          if (index > 0) out.separate("\n");
          out.item(listMarker(node, index), () => this.#blocks(item.children, "\n"));
        });
        break;
      case "link":
      case "image":
        this.#link(node.url, labelOf(node));
        break;
      case "linkReference":
      case "imageReference":
        this.#link(this.#addresses.get(node.identifier) ?? "", labelOf(node));
        break;
      case "definition":
        // With no link to carry it, such as in a list of sources, the address would be lost.
        if (!this.#referenced.has(node.identifier)) {
          out.write(`[${node.label ?? node.identifier}]: ${node.url}`);
        }
        break;
      case "footnoteReference":
        out.write(`[${node.label ?? node.identifier}]`);
        break;
      case "footnoteDefinition":
        out.item(`[${node.label ?? node.identifier}] `, () => this.#blocks(node.children, "\n"));
        break;
      default:
        out.write(toPlainText(node));
    }
  }

  #literal(mark: Mark, text: string): void {
    this.#out.marked(mark, () => this.#out.write(text));
  }

  /** Any address but a web page's is written out: Telegram refuses most, and `tg://user` pings. */
  #link(url: string, label: Markdown.Nodes[]): void {
    const words = label.map(toPlainText).join("").trim();
    const body = (): void => (words ? this.#blocks(label, "") : this.#out.write(url));
    const address = webAddress(url);
    if (address) {
      this.#out.marked({ type: "text_link", url: address }, body);
      return;
    }
    body();
    if (words && url && url !== words && url !== `mailto:${words}`) this.#out.write(` (${url})`);
  }
}

function labelOf(
  node: Markdown.Link | Markdown.Image | Markdown.LinkReference | Markdown.ImageReference,
): Markdown.Nodes[] {
  return "children" in node ? node.children : [{ type: "text", value: node.alt ?? "" }];
}

function webAddress(url: string): string | undefined {
  if (!URL.canParse(url)) return undefined;
  const { protocol, hostname, href } = new URL(url);
  return /^https?:$/.test(protocol) && /^[\w-]+(\.[\w-]+)+$/.test(hostname) ? href : undefined;
}
