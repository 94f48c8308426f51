/** The bot's sends and edits, and the rules that Discord holds them to. */
import { checkLength, invalid, Refusal } from "./refusal.ts";
import { storeUploads, type Upload } from "./uploads.ts";
import {
  BOT_ID,
  type Message,
  mentionsIn,
  placeOf,
  ROOM_TYPES,
  type Room,
  type Row,
  type World,
} from "./world.ts";

export interface MessageBody {
  content?: string;
  components?: Row[];
  flags?: number;
  attachments?: { id?: number; filename?: string; duration_secs?: number; waveform?: string }[];
  /** The files of a multipart request. */
  uploads?: Upload[];
  nonce?: string;
  enforce_nonce?: boolean;
  allowed_mentions?: {
    parse?: string[];
    users?: string[];
    roles?: string[];
    replied_user?: boolean;
  };
  message_reference?: { message_id: string; fail_if_not_exists?: boolean };
}

// biome-ignore lint/complexity/useRegexLiterals: the compiler's target has no literal with the v flag.
const EMOJI = new RegExp("^(\\p{RGI_Emoji}|\\p{Extended_Pictographic})$", "v");
const NONCE_LIFETIME_MS = 3 * 60_000;

export function createMessage(world: World, room: Room, body: MessageBody, id?: string): object {
  if (room.type === ROOM_TYPES.forum) {
    throw new Refusal(400, 50008, "Cannot send messages in a non-text channel");
  }
  const fields = checkMessage(body);
  const nonce = body.nonce === undefined ? "" : checkLength("nonce", body.nonce, 1, 25);
  const earlier = body.enforce_nonce ? world.nonces.get(nonce) : undefined;
  if (earlier && world.now() - earlier.at < NONCE_LIFETIME_MS) {
    return { ...world.messageJson(earlier.message), nonce };
  }
  const target = targetOf(room, body);
  const files = storeUploads(world, room, body);
  const message = world.addMessage(room, BOT_ID, {
    ...fields,
    attachments: files.map(({ attachment }) => attachment),
    ...(id && { id }),
    ...(target && { type: 19, message_reference: { message_id: target.id, channel_id: room.id } }),
  });
  if (nonce) world.nonces.set(nonce, { message, at: world.now() });
  const pingsAuthor = body.allowed_mentions ? body.allowed_mentions.replied_user === true : true;
  world.seen.set(message.id, {
    id: message.id,
    place: placeOf(room),
    text: "",
    revisions: [],
    pinged: target !== undefined && pingsAuthor,
    ...(target && { replyToId: target.id }),
    ...(files.length > 0 && { files: files.map(({ seen }) => seen) }),
  });
  record(world, message, body);
  world.announce(room, message, { nonce });
  return { ...world.messageJson(message), nonce };
}

export function editMessage(world: World, room: Room, message: Message, body: MessageBody): object {
  if (message.author.id !== BOT_ID) {
    throw new Refusal(403, 50005, "Cannot edit a message authored by another user");
  }
  if (room.archived) throw new Refusal(400, 50083, "Thread is archived");
  world.edit(room, message, checkMessage({ ...message, ...body }));
  record(world, message, body);
  return world.messageJson(message);
}

export function addReaction(world: World, room: Room, message: Message, emoji: string): undefined {
  if (room.type !== ROOM_TYPES.dm && world.missingPermissions.includes("AddReactions")) {
    throw new Refusal(403, 50013, "Missing Permissions");
  }
  if (!EMOJI.test(emoji)) throw new Refusal(400, 10014, "Unknown Emoji");
  if (world.reactions.some((each) => each.messageId === message.id && each.emoji === emoji)) return;
  world.reactions.push({ place: placeOf(room), messageId: message.id, emoji });
  world.announceReaction(room, message, emoji, BOT_ID);
}

export function checkMessage(body: MessageBody): Pick<Message, "content" | "components" | "flags"> {
  const { components = [], flags } = body;
  const content = checkLength("content", body.content ?? "", 0, 2000).trim();
  if (!content && components.length === 0 && !body.attachments?.length) {
    throw new Refusal(400, 50006, "Cannot send an empty message");
  }
  if (components.length > 5) throw invalid("components", "BASE_TYPE_MAX_LENGTH");
  const ids = components.flatMap((row) => {
    if (row.type !== 1 || row.components.length < 1 || row.components.length > 5) {
      throw invalid("components", "BASE_TYPE_BAD_LENGTH");
    }
    return row.components.map(({ type, style, label, custom_id }) => {
      if (type !== 2 || ![1, 2, 3, 4].includes(style)) throw invalid("components", "BAD_TYPE");
      checkLength("label", label, 1, 80);
      return checkLength("custom_id", custom_id, 1, 100);
    });
  });
  if (new Set(ids).size < ids.length) throw invalid("components", "COMPONENT_CUSTOM_ID_DUPLICATED");
  return { content, components, flags };
}

function targetOf(room: Room, { message_reference: reference }: MessageBody): Message | undefined {
  if (!reference) return undefined;
  if (!/^\d+$/.test(reference.message_id)) throw invalid("message_reference", "NUMBER_TYPE_COERCE");
  const target = room.messages.get(reference.message_id);
  if (!target && reference.fail_if_not_exists !== false) {
    throw invalid("message_reference", "REPLIES_UNKNOWN_MESSAGE");
  }
  if (target && target.type !== 0 && target.type !== 19) {
    throw invalid("message_reference", "REPLIES_CANNOT_REPLY_TO_SYSTEM_MESSAGE");
  }
  return target;
}

function record(world: World, message: Message, body: MessageBody): void {
  const seen = world.seen.get(message.id);
  if (!seen) return;
  const labels = message.components.flatMap((row) => row.components.map(({ label = "" }) => label));
  if (seen.text !== message.content) seen.revisions?.push(message.content);
  seen.text = message.content;
  seen.buttons = labels;
  seen.pinged ||= pings(message.content, body);
  world.watch.changed();
}

/** With no `allowed_mentions`, every mention pings, on an edit too. */
function pings(content: string, { allowed_mentions: allowed }: MessageBody): boolean {
  const { users, roles, all } = mentionsIn(content);
  const parses = (kind: string): boolean => !allowed || (allowed.parse ?? []).includes(kind);
  return (
    (all && parses("everyone")) ||
    users.some((id) => parses("users") || allowed?.users?.includes(id)) ||
    roles.some((id) => parses("roles") || allowed?.roles?.includes(id))
  );
}
