/** Where a message's words and files stand in one input or entry, and what is left without them. */
import { ownLinkId, withoutBorrowed } from "../../conversations/current-inputs.ts";
import {
  describeOverheard,
  OVERHEARD_HEADING,
  overheardWords,
} from "../../conversations/overheard.ts";
import { promptBlocks } from "../../conversations/prompt-blocks.ts";
import { type PromptMessage, promptMessages } from "../../conversations/prompt-messages.ts";
import { speakerOfEntry } from "../../conversations/speaker.ts";
import { type Block, textBlock } from "../../records/content.ts";
import type { UserBody, UserEntry } from "../../records/entries.ts";
import type { MessageInput } from "../../records/inputs.ts";
import type { MessageLink } from "../../records/messages.ts";
import { asQuote, oneLine } from "../../support/strings.ts";
import { localStamp } from "../../support/time.ts";

/** Stands for the message, so that its answer still follows something. */
const DELETED = "(deleted message)";

/** Links of format 1 did not record their line. */
export const isOverheardLine = (
  { overheardAs, text, entryId }: MessageLink,
  line: string,
): boolean =>
  overheardAs?.includes(line) ??
  (!entryId && text !== "" && line.endsWith(`: ${overheardWords(text)}`));

function withoutOverheard(link: MessageLink, item: string): string[] {
  const [heading, ...lines] = item.split("\n");
  if (heading !== OVERHEARD_HEADING) return [item];
  return describeOverheard(lines.filter((line) => !isOverheardLine(link, line)));
}

export function inputWithout(link: MessageLink, input: MessageInput): MessageInput {
  const rest = withoutBorrowed(input, link.id);
  if (ownLinkId(input) === link.id) {
    const brought = {
      quote: undefined,
      transcript: undefined,
      spoken: undefined,
      borrowed: undefined,
    };
    return { ...input, ...brought, text: DELETED, preface: [], files: [] };
  }
  if (input.from !== link.placeKey && !input.commandLinkId) return rest;
  return { ...rest, preface: rest.preface.flatMap((item) => withoutOverheard(link, item)) };
}

type Prompt = Pick<UserBody, "text" | "blocks" | "inputs" | "borrowed">;

/**
 * The link names only the latest entry that answered its message. In one from before an edit, a
 * retry or a split, the time tells the message from another chat's with the same id.
 */
export function format1Message(
  link: MessageLink,
  { id, blocks }: UserEntry,
  timezone: string,
): PromptMessage | undefined {
  const start = `[${localStamp(link.at, timezone)} · `;
  return promptMessages(blocks).find(({ messageId, header }) => {
    const block = blocks[header];
    const hasSameTime = block?.type === "text" && block.text.startsWith(start);
    return messageId === link.messageId && (id === link.entryId || hasSameTime);
  });
}

/** Format 1 named no sources, so its quotes and overheard lines are found by their text. */
function format1Without(link: MessageLink, entry: UserEntry, timezone: string): Prompt {
  const { text, blocks } = entry;
  const own = format1Message(link, entry, timezone);
  const kept = blocks.flatMap((block, index): Block[] => {
    if (index === own?.header) return [block, textBlock(DELETED)];
    if (own && index > own.header && index < own.end) return [];
    if (block.type !== "text") return [block];
    if (block.text.startsWith(`[${OVERHEARD_HEADING}`)) {
      return withoutOverheard(link, block.text.slice(1, -1)).map((item) => textBlock(`[${item}]`));
    }
    const paragraphs = block.text.split("\n\n").filter((each) => each !== asQuote(link.text));
    return paragraphs.length > 0 ? [textBlock(paragraphs.join("\n\n"))] : [];
  });
  if (!own) return { text, blocks: kept };
  const words = promptMessages(kept).flatMap(({ header, end }) => kept.slice(header + 1, end));
  return {
    text: words.flatMap((block) => (block.type === "text" ? block.text : [])).join("\n"),
    blocks: kept,
  };
}

export function promptWithout(link: MessageLink, entry: UserEntry, timezone: string): Prompt {
  const { text, blocks, inputs: before, borrowed } = entry;
  if (!before) return format1Without(link, entry, timezone);
  const inputs = before.map((input) => inputWithout(link, input));
  const isUntouched = JSON.stringify(inputs) === JSON.stringify(before);
  const start = blocks.length - promptBlocks(timezone, [], before).length;
  const notes = borrowed?.filter(({ linkId }) => linkId === link.id) ?? [];
  const opening = blocks
    .slice(0, start)
    .filter(
      (block) => block.type !== "text" || notes.every((note) => block.text !== `[${note.text}]`),
    );
  return {
    text: isUntouched ? text : inputs.map((input) => input.text).join("\n"),
    blocks: [
      ...opening,
      ...(isUntouched ? blocks.slice(start) : promptBlocks(timezone, [], inputs)),
    ],
    inputs,
    borrowed: borrowed?.filter((piece) => !notes.includes(piece)),
  };
}

/** Takes the excerpts of these entries out of a result of `search_history`. */
export function resultWithout(said: UserEntry[], result: string): string {
  const excerptAt = (line: string): number | undefined => {
    for (const entry of said) {
      const { text } = entry;
      const label = `", ${speakerOfEntry(entry)}: `;
      const start = line.indexOf(label) + label.length;
      if (start < label.length) continue;
      const excerpt = line.slice(start);
      const inner = excerpt.replace(/^…|…$/g, "");
      const whole = oneLine(text, text.length);
      if (inner === excerpt ? whole === excerpt : whole.includes(inner)) return start;
    }
    return undefined;
  };
  const lines = result.split("\n").map((line) => {
    const start = excerptAt(line);
    return start === undefined ? line : line.slice(0, start) + DELETED;
  });
  return lines.join("\n");
}
