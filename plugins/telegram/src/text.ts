/** Reads the text of a message, whatever form it came in. */
import type { InboundMessage } from "@forkline/sdk";
import type { Message, MessageEntity, UserFromGetMe } from "grammy/types";
import { type FormattedText, toMarkdown } from "./marks.ts";
import { flattenRich } from "./rich.ts";

/** The bot's id and username, which tell whether a message is meant for the bot. */
export type Self = Pick<UserFromGetMe, "id" | "username">;

/** A message, or the part of one that comes with a reply from another topic or chat. */
type Content = Partial<Omit<Message, "reply_to_message">>;

/** All that a message says, as Markdown. */
export function textOf(message: Content): string {
  return toMarkdown(formattedTextOf(message)) || describe(message);
}

/** The text without the bot's name, and whether the message addresses the bot. */
export function addressedText(
  message: Content,
  me: Self,
): Pick<InboundMessage, "text" | "mentioned" | "nativeCommand"> {
  const formatted = formattedTextOf(message);
  const mentions = mentionsIn(formatted, me);
  const mentioned = mentions.length > 0;
  const command = formatted.entities.find(
    ({ type, offset }) => type === "bot_command" && offset === 0,
  );
  if (!command) {
    return { text: (toMarkdown(formatted, mentions) || describe(message)).trim(), mentioned };
  }

  const [name = "", bot] = formatted.text.slice(0, command.length).split("@");
  if (bot !== undefined && !isMyName(bot, me)) return { text: textOf(message), mentioned: false };
  return {
    text: name + toMarkdown(formatted, [command, ...mentions]).trimEnd(),
    mentioned: mentioned || bot !== undefined,
    nativeCommand: true,
  };
}

export function mentionsSelf(message: Content, me: Self): boolean {
  return mentionsIn(formattedTextOf(message), me).length > 0;
}

function mentionsIn({ text, entities }: FormattedText, me: Self): MessageEntity[] {
  return entities.filter((entity) =>
    entity.type === "text_mention"
      ? entity.user.id === me.id
      : entity.type === "mention" &&
        isMyName(text.slice(entity.offset + 1, entity.offset + entity.length), me),
  );
}

function formattedTextOf(message: Content): FormattedText {
  const text = message.text ?? message.caption ?? "";
  if (!text && message.rich_message) return flattenRich(message.rich_message);
  return { text, entities: message.entities ?? message.caption_entities ?? [] };
}

const isMyName = (name: string, me: Self): boolean =>
  name.toLowerCase() === me.username.toLowerCase();

/** A line of text for the kinds of message that have neither text nor a file. */
function describe(message: Content): string {
  const { location, venue, contact, poll, dice, checklist } = message;
  if (checklist) {
    const tasks = checklist.tasks.map(({ text, completion_date }) =>
      completion_date ? `${text} (done)` : text,
    );
    return `[Checklist: ${checklist.title}: ${tasks.join(" / ")}]`;
  }
  if (message.story || message.paid_media) return "[A story or paid media, which bots cannot open]";
  if (venue) return `[Place: ${venue.title}, ${venue.address}]`;
  if (location) return `[Location: ${location.latitude}, ${location.longitude}]`;
  if (contact) return `[Contact: ${contact.first_name}, ${contact.phone_number}]`;
  if (poll) return `[Poll: ${poll.question} ${poll.options.map(({ text }) => text).join(" / ")}]`;
  return dice ? `[${dice.emoji} ${dice.value}]` : "";
}
