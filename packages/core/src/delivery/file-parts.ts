/** Turns a stored file into what the outbox sends. */
import { isTypeAmong, type OutboundFile, type Rendered } from "@forkline/sdk";
import { accountOf } from "../channels/accounts.ts";
import type { Context } from "../kernel/context.ts";
import type { Change } from "../kernel/events.ts";
import type { FileBlock } from "../records/content.ts";
import type { Part, PartFile } from "../records/messages.ts";
import type { AccountRef } from "../records/route.ts";
import { runAtOnce } from "../support/steps.ts";
import { formatSize } from "../support/strings.ts";
import { type Format, splitLiteral, splitMarkdown } from "../text/split.ts";
import { formatFor, type MessageSlot, notice, type PartContent, piecesOf } from "./compose.ts";

type HasAccounts = Pick<Context, "accounts">;

const DEFAULT_FILE_BYTES = 10 * 1024 * 1024;
const INLINE_IMAGE = /^image\/(png|jpeg|gif|webp)$/;
const NO_CAPTION = { content: { text: "" }, plain: "" };

export const toOutboundFile = ({ name, mediaType, size, showAs }: PartFile): OutboundFile => ({
  name,
  mediaType,
  size,
  showAs,
});

export function toPartFile(
  { id, name, mediaType, size }: FileBlock,
  showAs: PartFile["showAs"] = INLINE_IMAGE.test(mediaType) ? "image" : "document",
): PartFile {
  return { type: "file", id, name, mediaType, size, showAs };
}

/** A sentence that says why the account cannot send this file, or undefined if it can. */
export function whyUnsendable(
  ctx: HasAccounts,
  ref: AccountRef,
  { name, mediaType, size }: FileBlock,
): string | undefined {
  const account = accountOf(ctx, ref);
  // An account's capabilities are unknown while it starts, so the file waits in the outbox.
  const mayTakeFiles = account?.can.sendFile || account?.health.state === "starting";
  if (!account || !mayTakeFiles) return `This chat (${ref.channel}) cannot take files.`;
  if (size === 0) return `${name} is empty.`;
  const {
    fileBytes = DEFAULT_FILE_BYTES,
    imageBytes = fileBytes,
    fileTypes,
  } = account.plugin.limits;
  if (!isTypeAmong(mediaType, fileTypes)) {
    return `${name} is of type ${mediaType}. This chat (${ref.channel}) takes only ${fileTypes?.join(", ")}.`;
  }
  const limit = mediaType.startsWith("image/") ? Math.min(imageBytes, fileBytes) : fileBytes;
  if (size <= limit) return undefined;
  return `${name} is too large (${formatSize(size)}). The limit on ${ref.channel} is ${formatSize(limit)}.`;
}

function captionFormat(ctx: HasAccounts, account: AccountRef): Format {
  const format = formatFor(ctx, account);
  const limit = accountOf(ctx, account)?.plugin.limits.captionLength ?? format.limit;
  return { ...format, limit };
}

/** A file with its caption in Markdown. A caption that does not fit goes ahead of the file, as text. */
export function filePieces(
  ctx: HasAccounts,
  account: AccountRef,
  file: PartFile,
  caption = "",
): PartContent[] {
  const format = captionFormat(ctx, account);
  const pieces = format.limit > 0 ? runAtOnce(splitMarkdown(caption, format)) : [];
  if (pieces[0] && pieces.length === 1) return [{ ...pieces[0], file }];
  return [...piecesOf(ctx, account, { markdown: caption }), { ...NO_CAPTION, file }];
}

/** The caption without markup, for a platform that has refused the markup. */
export const plainCaption = (ctx: HasAccounts, { route, plain }: Part): Rendered =>
  ((plain && runAtOnce(splitLiteral(plain, captionFormat(ctx, route)))[0]) || NO_CAPTION).content;

export const failureNoticeSlot = ({ id, turnId, route, source }: Part): MessageSlot => ({
  turnId,
  route,
  source,
  slot: `failed ${id}`,
});

/**
 * Tells the chat that a file will not come, since the answer may already speak of it. A voice message
 * only repeats an answer, so it fails in silence.
 */
export async function tellFileFailed(ctx: Context, part: Part, reason: string): Promise<Change[]> {
  const { file, removed } = part;
  if (!file || removed || file.showAs === "voice") return [];
  return notice(ctx, failureNoticeSlot(part), `I could not send “${file.name}”. ${reason}`);
}
