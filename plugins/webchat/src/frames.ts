/** Checks the page's frames, and turns them into the host's events. */
import type {
  ButtonPress,
  Connection,
  InboundMessage,
  MessageDeletion,
  MessageEdit,
  Reaction,
} from "@forkline/sdk";
import * as z from "zod/mini";
import {
  CHAT,
  type Edit,
  OWNER,
  type PageFrame,
  type PluginFrame,
  type Press,
  type React,
  type Say,
} from "./protocol.ts";

const id = z.string().check(z.regex(/^[\w-]{1,64}$/));
const ONE_EMOJI = /^[\p{Emoji}\p{Emoji_Component}]{1,16}$/u;

/** Digits and `#` count as emoji in Unicode, so plain ASCII is ruled out. */
export const isEmoji = (text: string): boolean => ONE_EMOJI.test(text) && /\P{ASCII}/u.test(text);

const upload = z.object({
  name: z.string(),
  mediaType: z.optional(z.string()),
  base64: z.string(),
  voice: z.optional(z.boolean()),
});

const pageFrame: z.ZodMiniType<PageFrame> = z.discriminatedUnion("type", [
  z.object({
    type: z.literal("say"),
    id,
    text: z.string(),
    replyToId: z.optional(id),
    files: z.optional(z.array(upload)),
    hidden: z.optional(z.boolean()),
  }),
  z.object({ type: z.literal("press"), id, messageId: id, value: z.string() }),
  z.object({
    type: z.literal("edit"),
    id,
    messageId: id,
    text: z.string(),
    replyToId: z.optional(id),
    // The host rejects a time that looks like seconds, and the page would then send it forever.
    editedAt: z.int().check(z.minimum(1e11)),
  }),
  z.object({ type: z.literal("delete"), id, messageId: id }),
  z.object({
    type: z.literal("react"),
    id,
    messageId: id,
    emoji: z.string().check(z.refine(isEmoji)),
  }),
]);

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function reasonFor(key: PropertyKey | undefined): string {
  if (key === undefined) return "A frame must be a JSON object.";
  if (key === "type") return "A frame's type must be say, press, edit, delete or react.";
  return `The frame's ${String(key)} is missing or malformed.`;
}

/** Returns the page's frame, or the refusal to send back. */
function readFrame(text: string): PageFrame | Extract<PluginFrame, { type: "refused" }> {
  const json = parseJson(text);
  const { data, error } = pageFrame.safeParse(json);
  if (data) return data;
  const frameId = z.object({ id: z.string() }).safeParse(json).data?.id;
  return { type: "refused", id: frameId, reason: reasonFor(error.issues[0]?.path[0]) };
}

const messageOf = ({ id, text, replyToId, files, hidden }: Say): InboundMessage => ({
  id,
  place: CHAT,
  sender: OWNER,
  text,
  invisible: hidden,
  nativeCommand: hidden,
  replyTo: replyToId === undefined ? undefined : { messageId: replyToId },
  // The handle is the file itself: the host stores it with the message, so a restart loses neither.
  attachments: files?.map(({ name, mediaType, base64, voice }) => ({
    name,
    mediaType: mediaType || undefined,
    voice,
    handle: base64,
    bytes: Buffer.byteLength(base64, "base64"),
  })),
});

const editOf = ({ messageId, text, replyToId, editedAt }: Edit): MessageEdit => ({
  message: messageOf({ type: "say", id: messageId, text, replyToId }),
  editedAt,
});

const reactionOf = ({ id, messageId, emoji }: React): Reaction => ({
  id,
  place: CHAT,
  sender: OWNER,
  messageId,
  emoji,
});

const pressOf = ({ id, messageId, value }: Press): ButtonPress => ({
  id,
  place: CHAT,
  sender: OWNER,
  messageId,
  value,
});

export type PageEvent =
  | { kind: "message"; message: InboundMessage }
  | { kind: "press"; press: ButtonPress }
  | { kind: "edit"; edit: MessageEdit }
  | { kind: "deletion"; deletion: MessageDeletion }
  | { kind: "reaction"; reaction: Reaction };

function eventOf(frame: PageFrame): PageEvent {
  switch (frame.type) {
    case "say":
      return { kind: "message", message: messageOf(frame) };
    case "press":
      return { kind: "press", press: pressOf(frame) };
    case "edit":
      return { kind: "edit", edit: editOf(frame) };
    case "delete":
      return { kind: "deletion", deletion: { place: CHAT, messageId: frame.messageId } };
    case "react":
      return { kind: "reaction", reaction: reactionOf(frame) };
  }
}

/**
 * Stores and acknowledges each of a page's frames, in order. `store` returns the reason if it refuses
 * one. If it rejects, so does this, and the page sends the frame again on its next connection.
 */
export async function takeFrames(
  page: Connection,
  store: (frame: PageFrame, event: PageEvent) => Promise<string | undefined>,
): Promise<void> {
  for await (const text of page.frames) {
    const frame = readFrame(text);
    const { id } = frame;
    const reason = frame.type === "refused" ? frame.reason : await store(frame, eventOf(frame));
    page.send(JSON.stringify(reason ? { type: "refused", id, reason } : { type: "stored", id }));
  }
}
