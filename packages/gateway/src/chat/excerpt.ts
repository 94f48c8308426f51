import { type Entry, oneLine } from "@forkline/core";
import { parseMarkdown, toPlainText } from "@forkline/sdk";

/** A short piece of an entry's text on one line: an answer's without its markup, a person's as typed. */
export const plainExcerpt = ({ kind }: Entry, piece: string, length?: number): string =>
  oneLine(kind === "assistant" ? toPlainText(parseMarkdown(piece)) : piece, length);
