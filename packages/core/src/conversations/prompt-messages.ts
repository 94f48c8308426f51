/** Finds the messages in a user entry of format 1, which has its blocks and no `inputs`. */
import type { Block } from "../records/content.ts";

export interface PromptMessage {
  messageId?: string;
  /** The index of the block that says when and by whom the message was written. */
  header: number;
  /** The index after the message's last file, or after its words. */
  end: number;
}

const HEADER = /^\[[^\n·]+ · \S+ (?:direct|group|channel) · [^\n]*?(?: · message (\S+))?\]$/;

const textOf = (block: Block | undefined): string | undefined =>
  block?.type === "text" ? block.text : undefined;

export function promptMessages(blocks: Block[]): PromptMessage[] {
  return blocks.flatMap((block, header) => {
    const match = HEADER.exec(textOf(block) ?? "");
    if (!match) return [];
    let end = header + 1;
    while (blocks[end]?.type === "file") end++;
    const words = textOf(blocks[end]);
    if (words !== undefined && !HEADER.test(words)) end++;
    return { messageId: match[1], header, end };
  });
}
