/** The wording of what people said in a group without addressing the assistant. */
import type { InboundMessage } from "@forkline/sdk";
import type { Person } from "../records/route.ts";
import { oneLine } from "../support/strings.ts";
import { speakerLabel } from "./speaker.ts";

export const OVERHEARD_HEADING = "Said here before, not to you:";

export const overheardWords = (text: string): string => oneLine(text, 500);

/** Undefined for a message with neither words nor files. */
export function overheardLine(
  person: Person,
  { text, attachments = [] }: InboundMessage,
): string | undefined {
  const names = attachments.map(({ name }) => `(posted “${oneLine(name)}”)`);
  const said = [overheardWords(text), ...names].join(" ").trim();
  return said ? `${speakerLabel(person)}: ${said}` : undefined;
}

/** The item of a prompt's preface that holds these lines, if there are any. */
export const describeOverheard = (lines: string[] = []): string[] =>
  lines.length > 0 ? [[OVERHEARD_HEADING, ...lines].join("\n")] : [];
