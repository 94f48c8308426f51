/** Reads the model's choice to stay silent, so that no part of the marker reaches a chat. */
import { findCode } from "../../text/code-ranges.ts";
import { beforeUnfinishedTag, readTags } from "../../text/tags.ts";

export const SILENT_TAG = "[[silent]]";
/** The marker that prompts written for other gateways ask for. It counts only as a whole answer. */
const SILENT_WORD = "NO_REPLY";

const TAG = /\[\[ ?silent ?\]\]/gi;
const UNFINISHED_TAG = /\[(?:\[ ?(?:s|si|sil|sile|silen|silent ?\]?)?)?$/i;
/** A longer text is not the word, even with reply tags ahead of it. */
const LONGEST_WITH_WORD = 400;

function isSilentWord(text: string, isComplete: boolean): boolean {
  if (text.length > LONGEST_WITH_WORD) return false;
  const words = readTags(isComplete ? text : beforeUnfinishedTag(text)).text.trim();
  return isComplete ? words === SILENT_WORD : SILENT_WORD.startsWith(words);
}

/** Inside code the tag is text. */
function withoutTags(text: string): string {
  if (text.search(TAG) < 0) return text;
  const code = findCode(text).filter(({ undecided }) => !undecided);
  return text.replace(TAG, (tag, at: number) =>
    code.some(({ start, end }) => start <= at && at < end) ? tag : "",
  );
}

/**
 * What the chat may see of the model's text. Where silence is allowed the tag silences the whole
 * text, and elsewhere only the tag goes. While text streams, a possible marker is held back.
 */
export function withoutMarker(text: string, isComplete: boolean, mayStaySilent: boolean): string {
  if (isSilentWord(text, isComplete)) return "";
  const settled = isComplete ? text : text.replace(UNFINISHED_TAG, "");
  const stripped = withoutTags(settled);
  return mayStaySilent && stripped !== settled ? "" : stripped;
}
