/** What is left of the entries of a conversation that an erased person shared with others. */

import { OVERHEARD_HEADING } from "../conversations/overheard.ts";
import { type Block, fileBlocks, textBlock } from "../records/content.ts";
import type { PendingUpdate } from "../records/conversations.ts";
import type { Entry, UserEntry } from "../records/entries.ts";
import type { MessageInput } from "../records/inputs.ts";
import { quoted } from "../support/strings.ts";
import { allBut, fileIdsIn } from "./rows.ts";
import type { Traces } from "./traces.ts";
import { ERASED } from "./words.ts";

/** What an entry's place in its tree is made of. */
const POSITION = ["id", "parentId", "depth", "conversationId", "turnId", "at", "abandoned", "kind"];

export function noteUpdate(traces: Traces, pending: PendingUpdate): void {
  traces.words.addCopy(pending.isMessage ? quoted(pending.text) : pending.text);
  if (pending.senderId) traces.words.addWritten(pending.text);
  for (const fileId of fileIdsIn(pending)) traces.fileIds.add(fileId);
}

/** Notes the quotes, transcripts, files and updates that another person's prompt has of theirs. */
export function noteBorrowed(traces: Traces, prompt: UserEntry | MessageInput): void {
  const inputs = prompt.kind === "user" ? (prompt.inputs ?? []) : [];
  for (const { linkId, text, fileId } of [prompt, ...inputs].flatMap((it) => it.borrowed ?? [])) {
    if (!traces.ownLinks.has(linkId)) continue;
    traces.words.addCopy(text);
    if (fileId) traces.fileIds.add(fileId);
    const files = prompt.kind === "user" ? fileBlocks(prompt.blocks) : prompt.files;
    const { original } = files.find(({ id }) => id === fileId) ?? {};
    if (original) traces.fileIds.add(original.id);
  }
  for (const taken of (prompt.kind === "user" && prompt.takenUpdates) || []) {
    if (traces.isTheirUpdate(taken)) noteUpdate(traces, taken);
  }
}

const isKept = ({ fileIds }: Traces, block: Block): boolean =>
  block.type !== "file" || !fileIds.has(block.id);

/** Another person's message, without what it quotes and brings along of the erased person's. */
export function inputWithout(traces: Traces, input: MessageInput): MessageInput {
  const { words, ownLinks } = traces;
  return {
    ...input,
    text: words.withoutQuotes(input.text),
    quote: input.quote && words.withoutCopies(input.quote),
    preface: input.preface.map((item) => words.withoutCopies(item)),
    files: input.files.filter((file) => isKept(traces, file)),
    borrowed: words.withoutIn(input.borrowed?.filter(({ linkId }) => !ownLinks.has(linkId))),
  };
}

function blockWithout({ words }: Traces, block: Block): Block {
  if (block.type !== "text") return block;
  const isContext = block.text.startsWith("[") && block.text.endsWith("]");
  return textBlock(isContext ? words.withoutCopies(block.text) : words.withoutQuotes(block.text));
}

function promptWithout(traces: Traces, entry: UserEntry): object {
  const { words } = traces;
  return {
    text: words.withoutQuotes(entry.text),
    blocks: entry.blocks
      .filter((block) => isKept(traces, block))
      .map((block) => blockWithout(traces, block)),
    inputs: entry.inputs?.map((input) => inputWithout(traces, input)),
    borrowed: words.withoutIn(entry.borrowed?.filter(({ linkId }) => !traces.ownLinks.has(linkId))),
    takenUpdates: words.withoutIn(entry.takenUpdates?.filter((it) => !traces.isTheirUpdate(it))),
    reactions: words.withoutIn(entry.reactions),
  };
}

/** A result of `search_history` has excerpts that start anywhere in a message, after its speaker. */
function withoutExcerpts({ names }: Traces, text: string): string {
  return text.replace(/^(\d{4}-\d\d-\d\d, in ".*?", )(.*?): .*$/gm, (line, start, speaker) =>
    names.has(speaker) ? start + ERASED : line,
  );
}

/**
 * A summary cannot be told apart by author. As a marker it is not read, so the model gets the
 * entries that it stood for, and the conversation is compacted anew when it is too large.
 */
const withoutSummary = (entry: Entry): object => ({
  ...allBut(entry, POSITION),
  kind: "marker",
  text: "A summary was erased",
  continuesIn: entry.conversationId,
});

/** The new fields of an entry of another person's turn. */
export function fieldsWithout(traces: Traces, entry: Entry): object {
  const { words } = traces;
  switch (entry.kind) {
    case "user": {
      const isWorkerInput = traces.conversations.get(entry.conversationId)?.kind === "worker";
      const { text, blocks } = entry;
      return isWorkerInput ? words.withoutIn({ text, blocks }) : promptWithout(traces, entry);
    }
    case "assistant": {
      const calls = entry.calls.map((call) => ({ ...call, input: words.withoutIn(call.input) }));
      // The provider's record has the model's thinking, which may retell anything before it.
      return { text: words.without(entry.text), calls, raw: undefined };
    }
    case "result":
      return {
        text: words.without(withoutExcerpts(traces, entry.text)),
        files: entry.files?.filter((file) => isKept(traces, file)),
      };
    case "compaction":
      return withoutSummary(entry);
    case "marker":
      return {};
  }
}

/** The new fields of an entry of their own turn. The answer goes too, since it may repeat them. */
export function blankFields(traces: Traces, entry: Entry): object {
  const blank = { ...allBut(entry, POSITION), text: entry.text && ERASED };
  switch (entry.kind) {
    case "user": {
      // What others said before the message stays, as the context that it was.
      const overheard = entry.blocks
        .filter((block) => block.type === "text" && block.text.startsWith(`[${OVERHEARD_HEADING}`))
        .map((block) => blockWithout(traces, block));
      const blocks = [...overheard, textBlock(ERASED)];
      return { ...blank, text: ERASED, speaker: ERASED, blocks, joinsTurn: entry.joinsTurn };
    }
    case "assistant": {
      const { provider, model, usage, stop } = entry;
      return {
        ...blank,
        provider,
        model,
        usage,
        calls: [],
        stop: stop === "refusal" ? stop : "end",
      };
    }
    case "result":
      return { ...blank, callId: entry.callId, isError: entry.isError, notRun: entry.notRun };
    case "compaction":
      return withoutSummary(entry);
    case "marker":
      return {};
  }
}
