/** A stored input is a copy of a message. Its link says whether it was edited or deleted since. */
import type { Context } from "../kernel/context.ts";
import type { Change } from "../kernel/events.ts";
import { expectRow } from "../ports/changes.ts";
import { type MessageInput, withTranscript } from "../records/inputs.ts";

/** The link of the message that an input's own words come from. */
export const ownLinkId = (input: MessageInput): string | undefined =>
  input.linkId ?? input.commandLinkId;

/** Takes another message's quote, transcripts and files out of an input. */
export function withoutBorrowed(input: MessageInput, linkId: string): MessageInput {
  const pieces = input.borrowed?.filter((piece) => piece.linkId === linkId) ?? [];
  if (pieces.length === 0) return input;
  const isKept = (text: string): boolean => pieces.every((piece) => piece.text !== text);
  return {
    ...input,
    quote: input.quote?.split("\n\n").filter(isKept).join("\n\n") || undefined,
    preface: input.preface.filter(isKept),
    files: input.files.filter(({ id }) => pieces.every(({ fileId }) => fileId !== id)),
    borrowed: input.borrowed?.filter((piece) => piece.linkId !== linkId),
  };
}

/**
 * The inputs as their messages read now, without those that were deleted. `unchanged` fails a commit
 * if one of the messages is edited or deleted before it.
 */
export async function currentInputs(
  { store }: Pick<Context, "store">,
  stored: MessageInput[],
): Promise<{ inputs: MessageInput[]; unchanged: Change[] }> {
  const inputs: MessageInput[] = [];
  const unchanged: Change[] = [];
  for (let input of stored) {
    const ownId = ownLinkId(input);
    const link = ownId ? await store.get("links", ownId) : undefined;
    if (link?.deleted) continue;
    const editedText = link?.editedText;
    if (link) unchanged.push(expectRow("links", link.id, { editedText, deleted: undefined }));
    if (editedText !== undefined) {
      const unaddressed = link?.mentionsSelf ? undefined : input.unaddressed;
      input = { ...input, text: withTranscript(editedText, input.transcript), unaddressed };
    }
    for (const { linkId } of input.borrowed ?? []) {
      if ((await store.get("links", linkId))?.deleted) input = withoutBorrowed(input, linkId);
    }
    inputs.push(input);
  }
  return { inputs, unchanged };
}
