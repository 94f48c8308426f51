/** Sends the files of a tool call to the turn's chat. */
import { answerPayload, compose } from "../../delivery/compose.ts";
import { filePieces, toPartFile, whyUnsendable } from "../../delivery/file-parts.ts";
import type { Context } from "../../kernel/context.ts";
import type { Change } from "../../kernel/events.ts";
import { findHandler, type Sending } from "../../kernel/feature.ts";
import type { ToolCallContext } from "../../kernel/turn.ts";
import type { FileBlock } from "../../records/content.ts";

/**
 * Sends all of the files or none. The caption is Markdown, and goes with the first.
 * `entryId` is for a reply that is not stored yet.
 */
export async function sendFiles(
  ctx: Context,
  call: ToolCallContext & { entryId?: string },
  files: FileBlock[],
  caption?: string,
): Promise<Sending> {
  const { turn, history, callKey, isBackground } = call;
  const { id: turnId, route, conversationId } = turn;
  const reasons = new Set(files.flatMap((file) => whyUnsendable(ctx, route, file) ?? []));
  if (reasons.size > 0) return { allowed: false, reason: [...reasons].join(" ") };
  const permit = await findHandler(ctx, (feature) => feature.permitFiles?.(ctx, call, files));
  if (permit && !permit.allowed) return permit;

  const pieces = files.flatMap((file, index) =>
    filePieces(ctx, route, toPartFile(file), index === 0 ? caption : ""),
  );
  // Background work answers no message, so its files reply to none.
  const payload = isBackground ? {} : await answerPayload(ctx, route);
  const unprompted = isBackground || undefined;
  const source = { conversationId, entryId: call.entryId ?? history.conversation.head, unprompted };
  const slot = { turnId, route, slot: `files ${callKey}`, source };
  const parts: Change[] = await compose(ctx, slot, { pieces, payload });
  return { allowed: true, changes: [...(permit?.changes ?? []), ...parts] };
}
