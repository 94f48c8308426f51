import type { APIEmbed, APIMessage, APIUser } from "discord.js";
import type { Room } from "./directory.ts";

/** The ids by which the assistant can be mentioned. */
export interface Self {
  userId: string;
  roleId?: string;
}

type Body = Pick<APIMessage, "content" | "mentions" | "sticker_items" | "poll">;

const MENTION = /<@[!&]?(\d+)>( ?)/g;

export function nameOf(user: APIUser): string {
  return user.global_name || user.username;
}

/** Discord's lists alone would count a reply's ping; the text alone, a mention inside code. */
export function mentionsSelf(message: APIMessage, self: Self): boolean {
  const listed = [...message.mentions.map((user) => user.id), ...message.mention_roles];
  return [...message.content.matchAll(MENTION)].some(
    ([, id = ""]) => isSelf(id, self) && listed.includes(id),
  );
}

/** What a person wrote, with anything that they forwarded set apart as a quote. */
export function writtenText(message: APIMessage, self: Self): string {
  const forwards = (message.message_snapshots ?? []).map(({ message: copy }) => {
    const text = lines(bodyText(copy, self), ...copy.embeds.map(embedText));
    return `Forwarded message:\n${text.replace(/^/gm, "> ")}`;
  });
  return lines(bodyText(message, self), ...forwards);
}

/** A forum post's title is its thread's name, and often holds the question. A command stays as it is. */
export function withTitle(text: string, { id }: APIMessage, room: Room): string {
  return room.id === id && room.name && !/^[!/]/.test(text) ? lines(room.name, text) : text;
}

/** All that a message shows, for quoting it. */
export function shownText(message: APIMessage, self: Self): string {
  const files = message.attachments.map((file) => `[File: ${file.filename}]`);
  return lines(writtenText(message, self), ...message.embeds.map(embedText), ...files);
}

function bodyText(body: Body, self: Self): string {
  const text = body.content.replace(MENTION, (written, id: string, space: string) => {
    const user = body.mentions.find((mentioned) => mentioned.id === id);
    if (isSelf(id, self) && (user || id === self.roleId)) return "";
    return user ? `@${nameOf(user)}${space}` : written;
  });
  const stickers = (body.sticker_items ?? []).map((sticker) => `[Sticker: ${sticker.name}]`);
  return lines(text.trim(), ...stickers, body.poll && `[Poll: ${body.poll.question.text}]`);
}

function embedText(embed: APIEmbed): string {
  const fields = (embed.fields ?? []).map((field) => `${field.name}: ${field.value}`);
  return lines(embed.author?.name, embed.title, embed.description, ...fields, embed.footer?.text);
}

function isSelf(id: string, self: Self): boolean {
  return id === self.userId || id === self.roleId;
}

function lines(...texts: (string | undefined)[]): string {
  return texts.filter(Boolean).join("\n");
}

/** Shortens a text to a length, with an ellipsis, and never inside a surrogate pair. */
export function clip(text: string, length: number): string {
  if (text.length <= length) return text;
  return `${text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, "")}…`;
}
