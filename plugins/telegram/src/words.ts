/** Reads the text of a message, whatever form it came in. */
import type { InboundMessage } from "@forkline/sdk";
import type { Message, MessageEntity, UserFromGetMe } from "grammy/types";

/** The bot, as far as needed to tell what is meant for it. */
export type Self = Pick<UserFromGetMe, "id" | "username">;

type Content = Omit<Message, "reply_to_message">;

/** All that a message says. A link's hidden address is written out after its label. */
export function wordsOf(message: Content): string {
  return spell(message, []) || describe(message);
}

/** The same without the bot's name, and whether it was said to the bot. */
export function addressedWords(
  message: Content,
  me: Self,
): Pick<InboundMessage, "text" | "mentioned" | "nativeCommand"> {
  const mentions = mentionsOf(message, me);
  const text = (spell(message, mentions) || describe(message)).trim();
  const mentioned = mentions.length > 0;
  const command = entitiesOf(message).find((e) => e.type === "bot_command" && e.offset === 0);
  if (!command) return { text, mentioned };

  const [name = "", bot] = textOf(message).slice(0, command.length).split("@");
  if (bot !== undefined && !sameName(bot, me)) return { text: wordsOf(message), mentioned: false };
  return {
    text: name + text.slice(command.length),
    mentioned: mentioned || bot !== undefined,
    nativeCommand: true,
  };
}

export function mentionsOf(message: Content, me: Self): MessageEntity[] {
  return entitiesOf(message).filter((entity) =>
    entity.type === "text_mention"
      ? entity.user.id === me.id
      : entity.type === "mention" &&
        sameName(textOf(message).slice(entity.offset + 1, entity.offset + entity.length), me),
  );
}

const textOf = (message: Content): string => message.text ?? message.caption ?? "";

const entitiesOf = (message: Content): MessageEntity[] =>
  message.entities ?? message.caption_entities ?? [];

const sameName = (name: string, me: Self): boolean =>
  name.toLowerCase() === me.username.toLowerCase();

function spell(message: Content, leaveOut: MessageEntity[]): string {
  const source = textOf(message);
  let text = "";
  let at = 0;
  for (const entity of entitiesOf(message)) {
    const end = entity.offset + entity.length;
    if (entity.offset < at) continue;
    if (leaveOut.includes(entity)) {
      text += source.slice(at, entity.offset).replace(/ $/, "");
      at = end;
    } else if (entity.type === "text_link" && source.slice(entity.offset, end) !== entity.url) {
      text += `${source.slice(at, end)} (${entity.url})`;
      at = end;
    }
  }
  return text + source.slice(at);
}

/** Words for the kinds of message that have neither text nor a file. */
function describe(message: Content): string {
  const { rich_message, location, venue, contact, poll, dice, checklist } = message;
  if (checklist)
    return `[Checklist: ${checklist.title}: ${checklist.tasks.map(({ text }) => text).join(" / ")}]`;
  if (message.story || message.paid_media) return "[A story or paid media, which bots cannot open]";
  if (rich_message) return flatten(rich_message.blocks, "\n");
  if (venue) return `[Place: ${venue.title}, ${venue.address}]`;
  if (location) return `[Location: ${location.latitude}, ${location.longitude}]`;
  if (contact) return `[Contact: ${contact.first_name}, ${contact.phone_number}]`;
  if (poll) return `[Poll: ${poll.question} ${poll.options.map(({ text }) => text).join(" / ")}]`;
  return dice ? `[${dice.emoji} ${dice.value}]` : "";
}

/** The keys under which the many kinds of rich block keep words, and what stands between them. */
const RICH_KEYS = { summary: "", text: "", expression: "", blocks: "\n", items: "\n", cells: " " };

function flatten(node: unknown, separator: string): string {
  if (typeof node === "string") return node;
  if (Array.isArray(node)) return node.map((child) => flatten(child, separator)).join(separator);
  if (typeof node !== "object" || node === null) return "";
  return Object.entries(RICH_KEYS)
    .map(([key, between]) => flatten(Reflect.get(node, key), between))
    .filter(Boolean)
    .join("\n");
}
