/** What Telegram refuses in a message, and what it finds in one. */
import type { InlineKeyboardMarkup, MessageEntity, ResponseParameters } from "grammy/types";

export class BadRequest extends Error {
  readonly parameters: ResponseParameters | undefined;

  constructor(description: string, parameters?: ResponseParameters) {
    super(`Bad Request: ${description}`);
    this.parameters = parameters;
  }
}

export function demand(condition: unknown, description: string): asserts condition {
  if (!condition) throw new BadRequest(description);
}

const STYLES = ["bold", "italic", "underline", "strikethrough", "spoiler"];
const CODE = ["code", "pre"];
const TYPES = [...STYLES, ...CODE, "blockquote", "text_link", "text_mention", "mention", "url"];
const endOf = (entity: MessageEntity): number => entity.offset + entity.length;
const overlap = (a: MessageEntity, b: MessageEntity): boolean =>
  a.offset < endOf(b) && b.offset < endOf(a);
const contains = (a: MessageEntity, b: MessageEntity): boolean =>
  a.offset <= b.offset && endOf(b) <= endOf(a);

/** Also refuses the formatting that Telegram would silently drop or repair. */
export function checkText(text: unknown, entities: MessageEntity[]): asserts text is string {
  demand(typeof text === "string" && /[^\s\u200B-\u200F]/.test(text), "message text is empty");
  demand(!/\p{Surrogate}/u.test(text), "text must be encoded in UTF-8");
  demand(text.length <= 4096, "message is too long");
  demand(entities.length <= 100, "ENTITIES_TOO_LONG");
  entities.forEach((entity, index) => {
    const { type, offset, length } = entity;
    demand(TYPES.includes(type), "can't parse MessageEntity: Unsupported type specified");
    const whole = Number.isInteger(offset) && Number.isInteger(length) && offset >= 0 && length > 0;
    demand(whole && endOf(entity) <= text.length, "entity ends after the end of the text");
    const halves = /\p{Surrogate}/u.test(text.slice(offset, endOf(entity)));
    demand(!halves, "entity begins or ends in a middle of a UTF-16 symbol");
    if (entity.type === "text_link") {
      const valid = /^(tg:\/\/|https?:\/\/[^\s/]+\.[^\s/]+)\S*$/.test(entity.url);
      demand(valid, `entity URL '${entity.url}' is invalid: Wrong HTTP URL`);
    }
    for (const other of entities.slice(0, index)) {
      const fine = !overlap(entity, other) || mayHold(entity, other) || mayHold(other, entity);
      demand(fine, `can't parse entities: ${type} overlaps ${other.type}`);
    }
  });
}

function mayHold(outer: MessageEntity, inner: MessageEntity): boolean {
  if (!contains(outer, inner)) return false;
  if (outer.type === "blockquote") return inner.type !== "blockquote";
  const types = [outer.type, inner.type];
  return types.some((type) => STYLES.includes(type)) && !types.some((type) => CODE.includes(type));
}

/** Gives the labels. */
export function checkKeyboard(markup: InlineKeyboardMarkup | undefined): string[] {
  return (markup?.inline_keyboard ?? []).flat().map((button) => {
    const bytes = "callback_data" in button ? Buffer.byteLength(button.callback_data) : 0;
    demand(button.text, "button text is empty");
    demand(bytes >= 1 && bytes <= 64, "BUTTON_DATA_INVALID");
    return button.text;
  });
}

/** The mentions and commands that Telegram marks by itself. */
export function detect(text: string): MessageEntity[] {
  const pattern = /(?<![\p{L}\p{N}_])@\w{3,32}|(?<![\w/<>])\/\w{1,64}(@\w{3,32})?(?![\w/<>])/gu;
  return [...text.matchAll(pattern)].map(({ 0: found, index }) => ({
    type: found.startsWith("@") ? "mention" : "bot_command",
    offset: index,
    length: found.length,
  }));
}

export function pings(text: string, entities: MessageEntity[]): boolean {
  const shields = entities.filter(({ type }) => [...CODE, "text_link"].includes(type));
  const found = detect(text).filter((entity) => !shields.some((other) => overlap(entity, other)));
  return [...entities, ...found].some((entity) =>
    entity.type === "text_link"
      ? /^tg:\/\/user\b/i.test(entity.url)
      : entity.type === "mention" || entity.type === "text_mention",
  );
}
