/** What allowed people say and post in a group without addressing the assistant. It is context. */
import type { Attachment, InboundMessage } from "@forkline/sdk";
import { rememberPlace } from "../../channels/places.ts";
import type { Context } from "../../kernel/context.ts";
import type { Decision, UserAction } from "../../kernel/feature.ts";
import { messageKey } from "../../records/route.ts";
import { oneLine } from "../../support/strings.ts";
import { isPlayed } from "./attachments.ts";
import type { References } from "./references.ts";

const MOST_LINES = 20;
const MOST_FILES = 3;

const isWorthFetching = (file: Attachment): boolean => file.voice === true || !isPlayed(file);

/** Nothing is downloaded until the assistant is addressed, and nothing is said in the chat. */
export function overhear(
  ctx: Context,
  { asked, messageId }: UserAction,
  { text, attachments = [] }: InboundMessage,
  { place }: References,
): Decision {
  const explanation = "Kept as context: it is not addressed to the assistant.";
  const names = attachments.map(({ name }) => `(posted “${oneLine(name)}”)`);
  const said = [oneLine(text, 500), ...names].join(" ").trim();
  if (!said) return { explanation, changes: [] };
  const overheard = [...(place?.overheard ?? []), `${asked.person.name}: ${said}`];
  const link = messageId && attachments.some(isWorthFetching) ? [messageKey(asked, messageId)] : [];
  const withFiles = [...(place?.overheardFiles ?? []), ...link];
  const fields = {
    overheard: overheard.slice(-MOST_LINES),
    overheardFiles: withFiles.length > 0 ? withFiles.slice(-MOST_FILES) : undefined,
  };
  return { explanation, changes: [rememberPlace(ctx, asked, fields)] };
}

/** The newest overheard files, oldest first, without those of a message that is quoted. */
export async function overheardFiles(
  { store }: Context,
  { place, repliesTo, root }: References,
): Promise<Attachment[]> {
  const ids = (place?.overheardFiles ?? []).filter((id) => id !== repliesTo?.id && id !== root?.id);
  const links = await Promise.all(ids.map((id) => store.get("links", id)));
  return links
    .flatMap((link) => link?.attachments ?? [])
    .filter(isWorthFetching)
    .slice(-MOST_FILES);
}
