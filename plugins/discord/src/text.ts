import type { APIEmbed, APIMessage } from "discord.js";
import { componentText } from "./components.ts";
import type { Room } from "./directory.ts";
import { decodeMarkup, idsIn, type Names } from "./markup.ts";

/** What a message and a forwarded copy of one have in common. */
type Body = Pick<
  APIMessage,
  "content" | "mentions" | "sticker_items" | "poll" | "components" | "embeds"
>;

/** Both the text and Discord's lists must show the mention: the lists also hold a reply's ping. */
export function mentionsSelf(message: APIMessage, { self }: Names): boolean {
  const listed = [...message.mentions.map((user) => user.id), ...message.mention_roles];
  return idsIn(ownMarkup(message), "@", "@!", "@&").some(
    (id) => (id === self.userId || id === self.roleId) && listed.includes(id),
  );
}

/** All of a message's text with its markup, for finding the ids that need names. */
export function allMarkup(message: APIMessage): string {
  const bodies = [message, ...(message.message_snapshots ?? []).map((copy) => copy.message)];
  return lines(...bodies.flatMap((body) => [ownMarkup(body), ...body.embeds.map(embedMarkup)]));
}

/** What a person wrote, with anything that they forwarded set apart as a quote. */
export function writtenText(message: APIMessage, names: Names): string {
  const forwards = (message.message_snapshots ?? []).map(({ message: copy }) => {
    const text = lines(bodyText(copy, names), embedsText(copy, names));
    return `Forwarded message:\n${text.replace(/^/gm, "> ")}`;
  });
  return lines(bodyText(message, names), ...forwards);
}

/** Puts a forum post's title, which often holds the question, before its first message. */
export function withTitle(text: string, { id }: APIMessage, room: Room): string {
  const isCommand = /^[!/]/.test(text);
  return room.id === id && room.name && !isCommand ? lines(room.name, text) : text;
}

/** All that a message shows, for quoting it. */
export function shownText(message: APIMessage, names: Names): string {
  const files = message.attachments.map((file) => `[File: ${file.filename}]`);
  return lines(writtenText(message, names), embedsText(message, names), ...files);
}

function ownMarkup(body: Body): string {
  return lines(body.content, componentText(body.components));
}

function bodyText(body: Body, names: Names): string {
  const text = decodeMarkup(ownMarkup(body), body.mentions, names);
  const stickers = (body.sticker_items ?? []).map((sticker) => `[Sticker: ${sticker.name}]`);
  const answers = (body.poll?.answers ?? []).map((answer) => `- ${answer.poll_media.text}`);
  return lines(
    text.trim(),
    ...stickers,
    body.poll && `[Poll: ${body.poll.question.text}]`,
    ...answers,
  );
}

function embedsText(body: Body, names: Names): string {
  return decodeMarkup(lines(...body.embeds.map(embedMarkup)), body.mentions, names);
}

function embedMarkup(embed: APIEmbed): string {
  const fields = (embed.fields ?? []).map((field) => `${field.name}: ${field.value}`);
  return lines(embed.author?.name, embed.title, embed.description, ...fields, embed.footer?.text);
}

function lines(...texts: (string | undefined)[]): string {
  return texts.filter(Boolean).join("\n");
}

/** Shortens a text to a length, with an ellipsis, and never inside a surrogate pair. */
export function truncate(text: string, length: number): string {
  if (text.length <= length) return text;
  return `${text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, "")}…`;
}
