/** What allowed people say and post in a group without addressing the assistant. It is context. */
import type { Attachment, InboundMessage } from "@forkline/sdk";
import { rememberPlace } from "../../channels/places.ts";
import { overheardLine } from "../../conversations/overheard.ts";
import type { UserAction } from "../../kernel/command.ts";
import type { Context } from "../../kernel/context.ts";
import type { Decision } from "../../kernel/decision.ts";
import { update } from "../../ports/changes.ts";
import { messageKey } from "../../records/route.ts";
import { isPlayed } from "./attachments.ts";
import { filesOf, type OtherFile, type References } from "./references.ts";

const MOST_LINES = 20;
const MOST_FILES = 3;

const isWorthFetching = (file: Attachment): boolean => file.voice === true || !isPlayed(file);

/** Nothing is downloaded until the assistant is addressed, and nothing is said in the chat. */
export function overhear(
  ctx: Context,
  { asked, messageId }: UserAction,
  message: InboundMessage,
  { place }: References,
): Decision {
  const explanation = "Kept as context: it is not addressed to the assistant.";
  const { attachments = [] } = message;
  const line = overheardLine(asked.person, message);
  if (!line) return { explanation, changes: [] };
  const overheard = [...(place?.overheard ?? []), line];
  const link = messageId && attachments.some(isWorthFetching) ? [messageKey(asked, messageId)] : [];
  const withFiles = [...(place?.overheardFiles ?? []), ...link];
  const fields = {
    overheard: overheard.slice(-MOST_LINES),
    overheardBy: asked.assistant,
    overheardFiles: withFiles.length > 0 ? withFiles.slice(-MOST_FILES) : undefined,
  };
  const marked = update("links", messageKey(asked, message.id), { overheardAs: [line] });
  return { explanation, changes: [rememberPlace(ctx, asked, fields), marked] };
}

/** The newest overheard files, oldest first, without those of a message that is quoted. */
export async function overheardFiles(
  { store }: Context,
  { place, repliesTo, root }: References,
): Promise<OtherFile[]> {
  const ids = (place?.overheardFiles ?? []).filter((id) => id !== repliesTo?.id && id !== root?.id);
  const links = await Promise.all(ids.map((id) => store.get("links", id)));
  return links
    .flatMap((link) => filesOf(link?.id, link?.attachments))
    .filter(({ attachment }) => isWorthFetching(attachment))
    .slice(-MOST_FILES);
}
