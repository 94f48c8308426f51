/** What the model gets with a person's words: their quote, their files and the talk before them. */
import type { InboundMessage } from "@forkline/sdk";
import type { Core } from "../core.ts";
import { notice } from "../delivery/compose.ts";
import type { Act, Material } from "../feature.ts";
import { fetchAttachments, isRecording } from "./attachments.ts";
import { quotedFiles, quoteFor, type References } from "./references.ts";

export async function materialOf(
  core: Core,
  { id, asked, route }: Pick<Act, "id" | "asked" | "route">,
  message: InboundMessage,
  references: References,
): Promise<Material> {
  const quoted = quotedFiles(message, references).filter((file) => !isRecording(file));
  const attachments = [...(message.attachments ?? []), ...quoted];
  const { files, refusals, changes } = await fetchAttachments(core, asked, attachments);
  const told =
    refusals.length > 0
      ? await notice(core, { turnId: id, route, slot: "files" }, refusals.join("\n"))
      : [];
  const overheard = references.place?.overheard;
  return {
    quote: await quoteFor(core, asked, message, references),
    files,
    notes: [
      ...(overheard ? [`Said here before, not to you:\n${overheard.join("\n")}`] : []),
      ...refusals.map((refusal) => `The person has been told: ${refusal}`),
    ],
    changes: [...changes, ...told],
  };
}
