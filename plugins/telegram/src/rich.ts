/** Reads a rich message, whose text, mentions and files are nodes of a tree of blocks. */
import type {
  MessageEntity,
  RichBlock,
  RichMessage,
  RichMessageButton,
  RichText,
} from "grammy/types";
import type { FormattedText } from "./marks.ts";

/** Every block, nested ones included. */
export function allBlocks(blocks: RichBlock[]): RichBlock[] {
  return blocks.flatMap((block) => {
    if (block.type === "list") return allBlocks(block.items.flatMap((item) => item.blocks));
    return [block, ...("blocks" in block ? allBlocks(block.blocks) : [])];
  });
}

/** Turns a rich message into the text and entities that an ordinary message would have. */
export function flattenRich({ blocks }: RichMessage): FormattedText {
  return join(blocks.map(readBlock), "\n");
}

const plain = (text: string): FormattedText => ({ text, entities: [] });

function join(parts: FormattedText[], separator = ""): FormattedText {
  const joined = plain("");
  for (const { text, entities } of parts.filter((part) => part.text)) {
    if (joined.text) joined.text += separator;
    const shift = joined.text.length;
    for (const entity of entities)
      joined.entities.push({ ...entity, offset: entity.offset + shift });
    joined.text += text;
  }
  return joined;
}

function marked({ text, entities }: FormattedText, mark: object): FormattedText {
  return {
    text,
    entities: [{ ...mark, offset: 0, length: text.length } as MessageEntity, ...entities],
  };
}

function readBlock(block: RichBlock): FormattedText {
  switch (block.type) {
    case "pre":
      return marked(readText(block.text), { type: "pre", language: block.language });
    case "blockquote":
    case "expandable_blockquote":
    case "pullquote":
      return marked(readContainer(block), { type: "blockquote" });
    case "mathematical_expression":
      return plain(`$$${block.expression}$$`);
    case "divider":
      return plain("---");
    case "list": {
      const items = block.items.map(({ label, blocks, has_checkbox, is_checked }) => {
        const box = has_checkbox ? `[${is_checked ? "x" : " "}]` : "";
        return join([plain(label), plain(box), flattenRich({ blocks })], " ");
      });
      return join(items, "\n");
    }
    case "table": {
      // An empty cell is a space, so that the cells after it stay in their columns.
      const rows = block.cells.map((row) =>
        join(
          row.map(({ text }) => readText(text || " ")),
          " | ",
        ),
      );
      return join([readText(block.caption), ...rows], "\n");
    }
    case "map": {
      const { latitude, longitude } = block.location;
      return join([plain(`[Location: ${latitude}, ${longitude}]`), readContainer(block)], "\n");
    }
    case "buttons":
      return join(block.buttons.map(readButton), " ");
    default:
      return readContainer(block);
  }
}

/** The text of any other block, a kind that Telegram adds later included. */
function readContainer(block: Exclude<RichBlock, { type: "table" }>): FormattedText {
  const caption = "caption" in block ? block.caption : undefined;
  const parts = [
    readText("summary" in block ? block.summary : ""),
    readText("text" in block ? block.text : ""),
    flattenRich({ blocks: "blocks" in block ? block.blocks : [] }),
    readText(caption?.text),
    readText("credit" in block ? block.credit : caption?.credit),
  ];
  return join(parts, "\n");
}

function readText(node: RichText = ""): FormattedText {
  if (typeof node === "string") return plain(node);
  if (Array.isArray(node)) return join(node.map(readText));
  const inner = readText("text" in node ? node.text : "");
  switch (node.type) {
    case "custom_emoji":
      return plain(node.alternative_text);
    case "mathematical_expression":
      return plain(`$${node.expression}$`);
    case "button":
      return readButton(node.button);
    case "url":
      return marked(inner, { type: "text_link", url: node.url });
    case "email_address":
      return marked(inner, { type: "text_link", url: node.email_address });
    case "phone_number":
      return marked(inner, { type: "text_link", url: node.phone_number });
    case "mention":
      return marked(plain(`@${node.username.replace(/^@/, "")}`), { type: "mention" });
    case "superscript":
    case "subscript":
      return join([plain(node.type === "superscript" ? "^{" : "_{"), inner, plain("}")]);
    case "marked":
      return join([plain("=="), inner, plain("==")]);
    case "bold":
    case "italic":
      // In a laid-out document these are typography, like the size of a heading.
      return inner;
    default:
      // The other kinds have the type and fields of the entity of the same name.
      return marked(inner, node);
  }
}

function readButton(button: RichMessageButton): FormattedText {
  const label = join([plain("["), readText(button.text), plain("]")]);
  return "url" in button ? marked(label, { type: "text_link", url: button.url }) : label;
}
