/** What the model gets with a person's words: their quote, their files and the talk before them. */
import type { InboundMessage } from "@forkline/sdk";
import { describeOverheard } from "../../conversations/overheard.ts";
import { notice } from "../../delivery/compose.ts";
import { recordReadings } from "../../delivery/hosted-message.ts";
import type { UserAction } from "../../kernel/command.ts";
import type { DecisionContext } from "../../kernel/context.ts";
import type { AttachmentResult, PromptContext } from "../../kernel/decision.ts";
import type { Borrowed } from "../../records/inputs.ts";
import { oneLine, quoted } from "../../support/strings.ts";
import type { Addressing } from "./addressing.ts";
import { attachmentReader, isPlayed } from "./attachments.ts";
import { overheardFiles } from "./overheard.ts";
import {
  filesOf,
  noteFirstQuote,
  type OtherFile,
  quotedFiles,
  quotesFor,
  type References,
} from "./references.ts";

const MOST_FILES = 10;

interface SentFile extends OtherFile {
  /** Whether the file is the message's own, in a message that it quotes, or from talk before it. */
  from: "own" | "quoted" | "overheard";
}

type ReadAttachment = SentFile & { result: AttachmentResult };

const nameOf = ({ attachment }: SentFile): string => `“${oneLine(attachment.name)}”`;

/** The sentence for a file that was left out or cut. */
function problemWith(file: ReadAttachment): string[] {
  const { result } = file;
  if (result.kind === "refused") return [`I left out ${nameOf(file)}: it ${result.reason}`];
  if (result.kind !== "stored" || !result.kept) return [];
  return [
    `${nameOf(file)} is too long to read whole, so I have only ${result.kept}. Send the rest on its own if it matters.`,
  ];
}

/** Nobody asked for an overheard file to be read, nor for a sticker or video that a reply quotes. */
const isAskedAbout = ({ from, attachment }: SentFile): boolean =>
  from === "own" || (from === "quoted" && (attachment.voice === true || !isPlayed(attachment)));

function describeTranscript(file: ReadAttachment): string[] {
  if (file.result.kind !== "transcribed") return [];
  const caveat = "A machine transcribed it, so words may be wrong";
  return file.from === "own"
    ? [`The words of the next message were spoken, in ${nameOf(file)}. ${caveat}.`]
    : [`The ${file.from} recording ${nameOf(file)}. ${caveat}:\n${quoted(file.result.text)}`];
}

function borrowedWith(file: ReadAttachment): Borrowed[] {
  const { linkId, result } = file;
  if (!linkId) return [];
  if (result.kind === "stored") return [{ linkId, fileId: result.file.id }];
  return describeTranscript(file).map((text) => ({ linkId, text }));
}

export async function promptContextOf(
  ctx: DecisionContext,
  { id, asked, route, messageId }: UserAction,
  message: InboundMessage,
  references: References,
  { unaddressed }: Addressing = {},
): Promise<PromptContext> {
  const drawsNotice = (file: SentFile): boolean => !unaddressed && isAskedAbout(file);
  const tagged = (from: SentFile["from"], files: OtherFile[]): SentFile[] =>
    files.map((file) => ({ ...file, from }));
  const sent = [
    ...tagged("own", filesOf(undefined, message.attachments)),
    ...tagged("quoted", quotedFiles(asked, message, references)),
    ...tagged("overheard", await overheardFiles(ctx, references)),
  ];
  const readAttachment = attachmentReader(ctx, asked);
  const read: ReadAttachment[] = [];
  for (const file of sent.slice(0, MOST_FILES)) {
    read.push({ ...file, result: await readAttachment(file.attachment) });
  }

  const told = read.filter(drawsNotice).flatMap(problemWith);
  if (sent.slice(MOST_FILES).some(drawsNotice)) {
    told.push(`I took the first ${MOST_FILES} files only. Send the others in a new message.`);
  }
  const untold = read.filter((file) => !drawsNotice(file)).flatMap(problemWith);
  const spoken = read.flatMap(({ from, result }) =>
    from === "own" && result.kind === "transcribed" ? result.text : [],
  );
  const own = read.flatMap(({ from, result }) => (from === "own" ? result : []));
  const overheard = references.place?.overheard;
  const slot = { turnId: id, route, slot: "files" };
  const quotes = await quotesFor(ctx, asked, message, references);
  const borrowed = [
    ...quotes.flatMap(({ linkId, text }) => (linkId ? { linkId, text } : [])),
    ...read.flatMap(borrowedWith),
  ];
  return {
    quote: quotes.map(({ text }) => text).join("\n\n") || undefined,
    borrowed: borrowed.length > 0 ? borrowed : undefined,
    files: read.flatMap(({ result }) => (result.kind === "stored" ? result.file : [])),
    transcript: spoken.join("\n\n") || undefined,
    preface: [
      ...describeOverheard(overheard),
      ...told.map((sentence) => `The person has been told: ${sentence}`),
      ...untold.map((sentence) => `The person has not been told: ${sentence}`),
      ...read.flatMap(describeTranscript),
    ],
    changes: [
      ...recordReadings(ctx, { asked, messageId }, own),
      ...(told.length > 0 ? await notice(ctx, slot, told.join("\n")) : []),
      ...(await noteFirstQuote(ctx, asked, message, references)),
    ],
  };
}
