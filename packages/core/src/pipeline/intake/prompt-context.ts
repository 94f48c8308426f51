/** What the model gets with a person's words: their quote, their files and the talk before them. */
import type { InboundMessage } from "@forkline/sdk";
import { notice } from "../../delivery/compose.ts";
import type { DecisionContext } from "../../kernel/context.ts";
import type { PromptContext, UserAction } from "../../kernel/feature.ts";
import { fetchAttachments, isRecording } from "./attachments.ts";
import { quotedFiles, quoteFor, type References } from "./references.ts";

export async function promptContextOf(
  ctx: DecisionContext,
  { id, asked, route }: UserAction,
  message: InboundMessage,
  references: References,
): Promise<PromptContext> {
  const quoted = quotedFiles(message, references).filter((file) => !isRecording(file));
  const attachments = [...(message.attachments ?? []), ...quoted];
  const { files, refusals } = await fetchAttachments(ctx, asked, attachments);
  const slot = { turnId: id, route, slot: "files" };
  const overheard = references.place?.overheard;
  return {
    quote: await quoteFor(ctx, asked, message, references),
    files,
    preface: [
      ...(overheard ? [`Said here before, not to you:\n${overheard.join("\n")}`] : []),
      ...refusals.map((refusal) => `The person has been told: ${refusal}`),
    ],
    changes: refusals.length > 0 ? await notice(ctx, slot, refusals.join("\n")) : [],
  };
}
