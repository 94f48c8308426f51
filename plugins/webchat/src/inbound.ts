/** Checks the page's frames, and turns them into the host's events. */
import type { ButtonPress, InboundMessage } from "@forkline/sdk";
import { CHAT, OWNER, type PageFrame, type Press, type Say } from "./protocol.ts";

type Fields = Record<string, unknown>;
type Check = (value: unknown) => boolean;

const isObject = (value: unknown): value is Fields => typeof value === "object" && value !== null;
const isText: Check = (value) => typeof value === "string";
const isId: Check = (value) => typeof value === "string" && /^[\w-]{1,64}$/.test(value);
const optional =
  (check: Check): Check =>
  (value) =>
    value === undefined || check(value);
const isUpload: Check = (file) =>
  isObject(file) && isText(file.name) && isText(file.base64) && optional(isText)(file.mediaType);

const SHAPES: Record<PageFrame["type"], Record<string, Check>> = {
  say: {
    id: isId,
    text: isText,
    replyToId: optional(isId),
    files: optional((files) => Array.isArray(files) && files.every(isUpload)),
    hidden: optional((hidden) => typeof hidden === "boolean"),
  },
  press: { id: isId, messageId: isId, value: isText },
};

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export function readFrame(
  text: string,
): PageFrame | { type: "refused"; id?: string; reason: string } {
  const frame = parse(text);
  if (!isObject(frame)) return { type: "refused", reason: "A frame must be a JSON object." };
  const id = typeof frame.id === "string" ? frame.id : undefined;
  if (frame.type !== "say" && frame.type !== "press") {
    return { type: "refused", id, reason: "A frame's type must be say or press." };
  }
  const [wrong] = Object.entries(SHAPES[frame.type]).find(([key, fits]) => !fits(frame[key])) ?? [];
  if (wrong)
    return { type: "refused", id, reason: `The frame's ${wrong} is missing or malformed.` };
  return frame as unknown as PageFrame;
}

export const messageOf = ({ id, text, replyToId, files, hidden }: Say): InboundMessage => ({
  id,
  place: CHAT,
  sender: OWNER,
  text,
  invisible: hidden,
  nativeCommand: hidden,
  replyTo: replyToId === undefined ? undefined : { messageId: replyToId },
  // The handle is the file itself: the host stores it with the message, so a restart loses neither.
  attachments: files?.map(({ name, mediaType, base64 }) => ({
    name,
    mediaType: mediaType || undefined,
    handle: base64,
    bytes: Buffer.byteLength(base64, "base64"),
  })),
});

export const pressOf = ({ id, messageId, value }: Press): ButtonPress => ({
  id,
  place: CHAT,
  sender: OWNER,
  messageId,
  value,
});
