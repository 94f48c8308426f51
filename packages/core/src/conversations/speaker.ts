/**
 * How the model is told who speaks and where. Text that a person chose, such as a display name or a
 * chat's title, stands in quotes and loses every mark that the gateway's own words are set off with.
 */
import type { UserBody } from "../records/entries.ts";
import { isOwner, type Person, type PersonAt } from "../records/route.ts";
import { oneLine } from "../support/strings.ts";

const NO_PART_OF_A_NAME = /[^\p{L}\p{M}\p{N}\p{Extended_Pictographic}\-.'&#@_+!?/]/gu;
/** Letters that look like quotation marks or like the header's dot. */
const LOOKALIKE_LETTERS = /[\u02b0-\u02ff\u1427\u119e\ua78f]/g;

function quoteChosen(text: string): string {
  const plain = text.normalize("NFKC").replace(NO_PART_OF_A_NAME, " ");
  return `“${oneLine(plain.replace(LOOKALIKE_LETTERS, " "))}”`;
}

/** Such as `sam (owner)`, `kim` or `“Alex”`. */
export function speakerLabel(person: Person): string {
  const name = person.listedAs ?? (person.identity ? quoteChosen(person.name) : person.name);
  return isOwner(person) ? `${name} (owner)` : name;
}

/** The channel's name, the chat's type and, in quotes, its title. */
export function placeLabel({ channel, place, chatTitle }: PersonAt): string {
  return [channel, place.chatType, ...(chatTitle ? [quoteChosen(chatTitle)] : [])].join(" ");
}

/** An entry of format 1 has only the display name. */
export function speakerOfEntry({ inputs, speaker }: UserBody): string {
  const person = inputs?.at(-1)?.route.person;
  return person ? speakerLabel(person) : speaker;
}
