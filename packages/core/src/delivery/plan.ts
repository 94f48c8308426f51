/** Which single call brings the platform closer to what a part should look like. */
import type { MessageId, OutboundPart } from "@forkline/sdk";
import type { Context } from "../kernel/context.ts";
import type { Part } from "../records/messages.ts";
import { digest } from "../support/ids.ts";
import { piecesOf } from "./compose.ts";
import { plainCaption, toOutboundFile } from "./file-parts.ts";
import { applyReplyMode } from "./reply-mode.ts";

export type Write = {
  outbound: OutboundPart;
  /** True if the part needs no further call after this one. */
  isLast: boolean;
} & (
  | { kind: "send" }
  /** `replace` removes a message that cannot be edited, so that the part is sent anew. */
  | { kind: "edit" | "remove" | "replace"; messageId: MessageId }
  /** A further message for plain text that does not fit into the part's own. */
  | { kind: "overflow"; plain: string }
);

/** True if the platform refused this revision's markup, so that it goes out as plain text. */
export const isPlain = (part: Part): boolean => part.refusedRevision === part.revision;

export async function planWrite(ctx: Context, part: Part): Promise<Write> {
  const { messageId, overflowIds = [] } = part;
  const outbound = await applyReplyMode(ctx, part);
  const kind = messageId ? ({ kind: "edit", messageId } as const) : ({ kind: "send" } as const);
  if (part.removed && messageId) {
    // This content is shown where the platform can edit a message but not delete it.
    const content = piecesOf(ctx, part.route, "…")[0]?.content ?? part.content;
    const blank = { ...outbound, content, preview: undefined };
    return { kind: "remove", messageId, outbound: blank, isLast: true };
  }
  if (messageId && (part.file || part.upload)) {
    return { kind: "replace", messageId, outbound, isLast: false };
  }
  if (part.file) {
    const content = isPlain(part) ? plainCaption(ctx, part) : part.content;
    const file = toOutboundFile(part.file);
    return { kind: "send", outbound: { ...outbound, content, file }, isLast: true };
  }
  if (!isPlain(part)) return { ...kind, outbound, isLast: true };

  const [first = part, ...rest] = piecesOf(ctx, part.route, part.plain);
  const unsent = part.preview ? [] : rest.slice(overflowIds.length);
  const [next] = unsent;
  if (!next || part.shownRevision !== part.revision) {
    return { ...kind, outbound: { ...outbound, content: first.content }, isLast: !next };
  }
  const key = digest(outbound.key, overflowIds.length);
  return {
    kind: "overflow",
    outbound: { key, place: outbound.place, content: next.content },
    plain: next.plain,
    isLast: unsent.length === 1,
  };
}
