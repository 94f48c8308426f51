/** Reads a message's content: its words, its mention of the assistant, and its file. */
import type { Attachment } from "@forkline/sdk";
import { type Content, numberOf, type RoomEvent, recordOf, stringOf } from "./events.ts";

/** The assistant, as people in a room can name it. */
export interface Self {
  userId: string;
  name?: string;
}

export interface Written {
  text: string;
  mentioned: boolean;
  file?: Omit<Attachment, "handle">;
}

const FILE_TYPES = ["m.file", "m.image", "m.audio", "m.video"];
/** The quote that older apps put in front of a reply. Its first line names the quoted sender. */
const REPLY_FALLBACK = /^> (?:\* )?<@[^>\n]+>.*\n(?:>.*\n)*\n?/;
const PILL = /<a [^<>]*href=["']https:\/\/matrix\.to\/#\/([^"'?<>]+)[^<>]*>([^<]*)<\/a>/g;
const ENTITIES: Content = { amp: "&", lt: "<", gt: ">", quot: '"', "#39": "'", "#x27": "'" };

const literal = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
const spellingsOf = (userId: string): string[] => [userId, encodeURIComponent(userId)];

/** The labels of the links to the assistant. The plain text has the label where the link was. */
function pillLabels(content: Content, { userId }: Self): string[] {
  const html = stringOf(content.formatted_body)?.split("</mx-reply>").at(-1) ?? "";
  return [...html.matchAll(PILL)]
    .filter(([, target = ""]) => spellingsOf(userId).includes(target))
    .map(([, , label = ""]) =>
      label.replace(/&(#?\w+);/g, (entity, name) => stringOf(ENTITIES[name]) ?? entity),
    );
}

function withoutMention(text: string, content: Content, self: Self): Omit<Written, "file"> {
  const ids = spellingsOf(self.userId).map(literal).join("|");
  const asLink = `\\[[^\\]\\n]{0,256}\\]\\(https://matrix\\.to/#/(?:${ids})(?:\\?[^)\\s]*)?\\)`;
  // The id of someone on a server with a longer name starts with the assistant's.
  const asId = `(?<![\\w/])${literal(self.userId)}(?![\\w-]|\\.\\w|:\\d)`;
  const labels = pillLabels(content, self);
  const listed = recordOf(content["m.mentions"]).user_ids;
  const isListed = Array.isArray(listed) && listed.includes(self.userId);
  const mentioned = isListed || labels.length > 0 || new RegExp(asId).test(text);
  if (!mentioned) return { text, mentioned };

  const asLabels = labels.filter(Boolean).map((it) => `(?<!\\S)@?${literal(it)}(?![\\p{L}\\p{N}])`);
  const asName = self.name ? [`^@?${literal(self.name)}(?=[:,])`] : [];
  const mention = new RegExp(`(?:${[asLink, asId, ...asLabels, ...asName].join("|")})[:,]? *`, "u");
  return { text: text.replace(mention, "").trim(), mentioned };
}

function fileOf(content: Content, name: string): Written["file"] {
  const info = recordOf(content.info);
  const file = { name, mediaType: stringOf(info.mimetype), bytes: numberOf(info.size) };
  const isVoice = content.msgtype === "m.audio" && "org.matrix.msc3245.voice" in content;
  const duration = info.duration ?? recordOf(content["org.matrix.msc1767.audio"]).duration;
  return { ...file, ...(isVoice && { voice: true }), durationMs: numberOf(duration) };
}

/** Returns undefined for an event that holds nothing that a person wrote. */
export function readContent(
  { type, content }: Pick<RoomEvent, "type" | "content">,
  self: Self,
): Written | undefined {
  const written = stringOf(content.body);
  if (written === undefined) return undefined;
  if (type === "m.sticker") return { text: `[Sticker: ${written}]`, mentioned: false };
  const msgtype = stringOf(content.msgtype);
  if (type !== "m.room.message" || !msgtype || msgtype.startsWith("m.key.")) return undefined;

  const isReply = "m.in_reply_to" in recordOf(content["m.relates_to"]);
  const body = isReply ? written.replace(REPLY_FALLBACK, "") : written;
  if (FILE_TYPES.includes(msgtype)) {
    // The body is a caption only if the file has another name.
    const name = stringOf(content.filename) || body;
    const caption = withoutMention(name === body ? "" : body, content, self);
    return { ...caption, file: fileOf(content, name || "file") };
  }
  const { text, mentioned } = withoutMention(body, content, self);
  if (msgtype === "m.emote") return { text: `*${text}*`, mentioned };
  const position = msgtype === "m.location" ? stringOf(content.geo_uri) : undefined;
  return { text: position && !text.includes(position) ? `${text} (${position})` : text, mentioned };
}
