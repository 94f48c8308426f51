import { type Markdown, parseMarkdown } from "@forkline/sdk";
import type { SeenFile } from "@forkline/testkit";

export type Params = Record<string, string | undefined>;

/** An `ok: false` answer. */
export class Refusal extends Error {}

export class MissingScope extends Refusal {
  readonly needed: string;

  constructor(needed: string) {
    super("missing_scope");
    this.needed = needed;
  }
}

/** A refusal of a request that is wrong in itself, whatever the state of the workspace. */
export class Invalid extends Refusal {}

export interface ButtonElement {
  type: string;
  action_id?: string;
  value?: string;
  text?: { type: string; text: string };
}

type Block =
  | { type: "markdown"; text?: string }
  | { type: "rich_text"; elements?: { elements?: { type: string; text?: string }[] }[] }
  | { type: "actions"; elements?: ButtonElement[] };

/** What a post or an update puts in the chat. */
export interface Content {
  /** The source of its blocks, or its `text` where it has none. */
  text: string;
  blocks: Block[];
  buttons: ButtonElement[];
  pinged: boolean;
  files?: SeenFile[];
}

const MENTION = /<(@[UW]\w+|!(channel|here|everyone|group|subteam\^\w+))(\|[^>]*)?>/;

export function demand(condition: unknown, code: string): asserts condition {
  if (!condition) throw new Invalid(code);
}

export function parseJson<Value>(json: string, code: string): Value {
  try {
    return JSON.parse(json);
  } catch {
    throw new Invalid(code);
  }
}

/** Checks a message as Slack does. An update that names no blocks keeps `oldBlocks`. */
export function readContent(params: Params, oldBlocks: unknown = []): Content {
  const { text = "" } = params;
  const blocks = params.blocks ? parseJson(params.blocks, "invalid_blocks_format") : oldBlocks;
  demand(Array.isArray(blocks), "invalid_blocks_format");
  demand(params.markdown_text === undefined, "markdown_text_conflict");
  demand(text.trim() || blocks.length > 0, "no_text");
  demand(blocks.flatMap(expand).length <= 50, "invalid_blocks");
  demand(JSON.stringify(blocks).length <= 13_000, "msg_blocks_too_long");

  const linksNames = params.parse === "full" || /^(true|1)$/.test(params.link_names ?? "");
  const pinged = MENTION.test(text) || (linksNames && /(^|\s)@\w/.test(text));
  const content: Content = { text: "", blocks, buttons: [], pinged };
  const texts = content.blocks.flatMap((block) => readBlock(block, content));
  demand(texts.join("").length <= 12_000, "msg_blocks_too_long");
  return { ...content, text: blocks.length > 0 ? texts.join("\n") : text.slice(0, 40_000) };
}

/**
 * The kinds of the blocks that Slack makes of one. In a Markdown block each heading, table and rule
 * becomes a block, and so does each stretch of text between them.
 */
function expand(block: Block): string[] {
  if (block.type !== "markdown") return [block.type];
  return parseMarkdown(block.text ?? "")
    .children.map(({ type }) => (/^(heading|table|thematicBreak)$/.test(type) ? type : "text"))
    .filter((kind, index, kinds) => kind !== "text" || kinds[index - 1] !== "text");
}

function readBlock(block: Block, content: Content): string[] {
  switch (block.type) {
    case "markdown":
      demand(block.text?.trim(), "invalid_blocks");
      content.pinged ||= pingsOutsideCode(block.text ?? "");
      return [block.text ?? ""];
    case "rich_text": {
      const pieces = (block.elements ?? []).flatMap((section) => section.elements ?? []);
      demand(pieces.length > 0, "invalid_blocks");
      for (const piece of pieces) demand(piece.type !== "text" || piece.text, "invalid_blocks");
      content.pinged ||= pieces.some(({ type }) => /^(user|usergroup|broadcast)$/.test(type));
      return [pieces.map((piece) => piece.text ?? "").join("")];
    }
    case "actions":
      checkButtons(block.elements ?? []);
      content.buttons.push(...(block.elements ?? []));
      return [];
    default:
      throw new Invalid("invalid_blocks");
  }
}

function checkButtons(buttons: ButtonElement[]): void {
  const within = (value: { length: number } | undefined, most: number): boolean =>
    value !== undefined && value.length > 0 && value.length <= most;
  demand(within(buttons, 25), "invalid_blocks");
  demand(new Set(buttons.map((one) => one.action_id)).size === buttons.length, "invalid_blocks");
  for (const { type, text, value, action_id: id } of buttons) {
    demand(type === "button" && text?.type === "plain_text", "invalid_blocks");
    demand(within(text.text, 75) && within(value, 2000) && within(id, 255), "invalid_blocks");
  }
}

/** Assumes the worst of a Markdown block: only code and entities stop a mention, no backslash. */
function pingsOutsideCode(source: string): boolean {
  if (!MENTION.test(source)) return false;
  let outside = "";
  let from = 0;
  const visit = (node: Markdown.Nodes): void => {
    if (node.type === "code" || node.type === "inlineCode") {
      const info = node.type === "code" ? `${node.lang} ${node.meta}` : "";
      outside += `${source.slice(from, node.position?.start.offset)} ${info} `;
      from = node.position?.end.offset ?? from;
    } else if ("children" in node) {
      node.children.forEach(visit);
    }
  };
  visit(parseMarkdown(source));
  return MENTION.test(outside + source.slice(from));
}
