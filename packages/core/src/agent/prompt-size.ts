/** How many waiting messages one prompt can hold. */
import { promptBlocks } from "../conversations/prompt-blocks.ts";
import type { Config } from "../ports/config.ts";
import type { MessageInput } from "../records/inputs.ts";
import { estimateTokens } from "./compaction/measure.ts";
import { fitInOneRequest } from "./model/files.ts";

/** A threshold may be set far above the window of the model that answers. */
const MOST_TOKENS = 40_000;

/**
 * The first messages that fit together, and always one. The rest wait for the next turn. Compaction
 * keeps a quarter of its threshold and can never cut the newest prompt, so that is a prompt's room.
 */
export function fittingOnePrompt(config: Config, inputs: MessageInput[]): MessageInput[] {
  let room = Math.min(config.compaction.thresholdTokens / 4, MOST_TOKENS);
  for (const [index, input] of inputs.entries()) {
    const blocks = promptBlocks(config.timezone, [], [input]);
    room -= estimateTokens([{ kind: "user", blocks, text: "", speaker: "" }]);
    const continuesAlbum =
      input.albumId !== undefined && input.albumId === inputs[index - 1]?.albumId;
    if (index === 0 || continuesAlbum) continue;
    const files = inputs.slice(0, index + 1).flatMap((each) => each.files);
    if (room < 0 || !fitInOneRequest(files)) return inputs.slice(0, index);
  }
  return inputs;
}
