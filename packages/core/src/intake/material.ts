/** What the model gets with a person's words: their quote and their files. */
import type { InboundMessage } from "@forkline/sdk";
import type { Core } from "../core.ts";
import { notice } from "../delivery/compose.ts";
import type { Act, Material } from "../feature.ts";
import { fetchAttachments } from "./attachments.ts";
import { quoteFor, type References } from "./references.ts";

export async function materialOf(
  core: Core,
  { id, asked, route }: Pick<Act, "id" | "asked" | "route">,
  message: InboundMessage,
  references: References,
): Promise<Material> {
  const { files, refusals, changes } = await fetchAttachments(core, asked, message.attachments);
  const told =
    refusals.length > 0
      ? await notice(core, { turnId: id, route, slot: "files" }, refusals.join("\n"))
      : [];
  return {
    quote: await quoteFor(core, asked, message, references),
    files,
    notes: refusals.map((refusal) => `The person has been told: ${refusal}`),
    changes: [...changes, ...told],
  };
}
