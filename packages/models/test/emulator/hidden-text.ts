import type { Reply } from "./types.ts";
import { type Body, blocksOf } from "./wire.ts";

/** The words that replies hid ahead of a tool call, by the id of that call. */
export class HiddenTexts {
  readonly #byCall = new Map<string | undefined, string>();

  add(callId: string, text: string): void {
    this.#byCall.set(callId, text);
  }

  /** Returns undefined unless the request ends with the result of such a call. */
  replyTo({ messages }: Body): Reply | undefined {
    const blocks = blocksOf(messages.at(-1)?.content);
    const text = this.#byCall.get(blocks[0]?.tool_use_id);
    if (text === undefined) return undefined;
    return blocks.at(-1)?.type === "tool_result" ? "" : text;
  }
}
