import { alignTable, listMarker, type Markdown, type Rendered, toPlainText } from "@forkline/sdk";
import { Writer } from "./writer.ts";

const MARKS = {
  heading: "bold",
  strong: "bold",
  emphasis: "italic",
  delete: "strikethrough",
} as const;

/** Turns Markdown into text with Telegram's entities. The result notifies nobody. */
export function render(tree: Markdown.Root): Rendered {
  const out = new Writer();
  writeAll(out, tree.children, "\n\n");
  return out.finish();
}

function writeAll(out: Writer, nodes: Markdown.Nodes[], gap = ""): void {
  nodes.forEach((node, index) => {
    if (index > 0) out.separate(gap);
    write(out, node);
  });
}

function write(out: Writer, node: Markdown.Nodes): void {
  switch (node.type) {
    case "paragraph":
      writeAll(out, node.children);
      break;
    case "heading":
    case "strong":
    case "emphasis":
    case "delete":
      out.marked({ type: MARKS[node.type] }, () => writeAll(out, node.children));
      break;
    case "blockquote":
      out.marked({ type: "blockquote" }, () => writeAll(out, node.children, "\n\n"));
      break;
    case "inlineCode":
      out.marked({ type: "code" }, () => out.write(node.value));
      break;
    case "code": {
      const language = node.lang?.match(/^[\w#+.-]+/)?.[0];
      out.marked({ type: "pre", language }, () => out.write(node.value));
      break;
    }
    case "table":
      out.marked({ type: "pre" }, () => out.write(alignTable(node)));
      break;
    case "list":
      node.children.forEach((item, index) => {
        if (index > 0) out.separate("\n");
        out.item(listMarker(node, index), () => writeAll(out, item.children, "\n"));
      });
      break;
    case "link":
      writeLink(out, node.url, node.children);
      break;
    case "image":
      writeLink(out, node.url, [{ type: "text", value: node.alt ?? "" }]);
      break;
    default:
      out.write(toPlainText(node));
  }
}

/** Any address but a web page's is written out: Telegram refuses most, and `tg://user` pings. */
function writeLink(out: Writer, url: string, label: Markdown.Nodes[]): void {
  const words = label.map(toPlainText).join("").trim();
  const body = (): void => (words ? writeAll(out, label) : out.write(url));
  const address = webAddress(url);
  if (address) {
    out.marked({ type: "text_link", url: address }, body);
    return;
  }
  body();
  if (words && url && url !== words && url !== `mailto:${words}`) out.write(` (${url})`);
}

function webAddress(url: string): string | undefined {
  if (!URL.canParse(url)) return undefined;
  const { protocol, hostname, href } = new URL(url);
  return /^https?:$/.test(protocol) && /^[\w-]+(\.[\w-]+)+$/.test(hostname) ? href : undefined;
}
