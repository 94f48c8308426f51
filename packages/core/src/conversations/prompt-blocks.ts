/** People's messages as the model reads them. */
import { type Block, textBlock } from "../records/content.ts";
import type { MessageInput } from "../records/inputs.ts";
import { localStamp } from "../support/time.ts";
import { placeLabel, speakerLabel } from "./speaker.ts";

/** The system prompt tells the model that text in square brackets comes from the gateway. */
const fromGateway = (text: string): Block => textBlock(`[${text}]`);

/** The bracket that opens a person's own line in the shape of a header. It gets a backslash. */
const HEADER_LOOKALIKE = /(?<=^[^\S\n]{0,20})\[(?=.{0,200} · )/gm;

export const NOT_ADDRESSED = "not addressed to you";

/** The time and the speaker go here and not into the system prompt, which must never change. */
function messageBlocks(timezone: string, input: MessageInput): Block[] {
  const { route, messageId, quote, text, files, preface, at } = input;
  const own = route.person.timezone;
  const header = [
    own && own !== timezone ? `${localStamp(at, own)} ${own}` : localStamp(at, timezone),
    placeLabel(route),
    speakerLabel(route.person),
    ...(messageId ? [`message ${messageId}`] : []),
    ...(input.unaddressed ? [NOT_ADDRESSED] : []),
  ];
  const words = [quote, text.trim() && text].filter(Boolean).join("\n\n");
  return [
    ...preface.map(fromGateway),
    fromGateway(header.join(" · ")),
    ...files,
    ...(words ? [textBlock(words.replace(HEADER_LOOKALIKE, "\\$&"))] : []),
  ];
}

/** The blocks of a user entry: what the gateway has to say first, then each message. */
export const promptBlocks = (
  timezone: string,
  preface: string[],
  inputs: MessageInput[],
): Block[] => [
  ...preface.map(fromGateway),
  ...inputs.flatMap((input) => messageBlocks(timezone, input)),
];
