import {
  DeliveryError,
  type MessageId,
  type OutboundFile,
  type OutboundPart,
  type Place,
} from "@forkline/sdk";
import type { Message, ReplyParameters } from "grammy/types";
import type { Client } from "./client.ts";
import { entitiesOf } from "./entities.ts";
import { hasStatus, ignoreIf } from "./errors.ts";
import { setReaction } from "./reactions.ts";
import { topicOf } from "./threading.ts";
import { uploadFile } from "./uploads.ts";

type Formatting = Pick<Message, "entities" | "link_preview_options" | "reply_markup">;

/** A new message's topic, and the message that it quotes. */
interface Position {
  message_thread_id?: number;
  reply_parameters?: ReplyParameters;
}

/** Sends, edits and deletes the assistant's messages, and sets its reactions. */
export class Outbound {
  readonly #client: Client;
  /** The new chat of each part that followed its group to a supergroup, by old chat and id. */
  readonly #moved = new Map<string, number>();

  constructor(client: Client) {
    this.#client = client;
  }

  send(part: OutboundPart): Promise<MessageId> {
    return this.#post(part, (chat, position) =>
      this.#client.call((api) =>
        api.sendMessage(chat, part.content.text, { ...formattingOf(part), ...position }),
      ),
    );
  }

  sendFile(
    part: OutboundPart & { file: OutboundFile },
    bytes: Uint8Array,
    signal: AbortSignal,
  ): Promise<MessageId> {
    const { entities, reply_markup } = formattingOf(part);
    const caption = part.content.text && { caption: part.content.text, caption_entities: entities };
    return this.#post(part, (chat_id, position) => {
      const fields = { chat_id, ...position, ...caption, reply_markup };
      return uploadFile(this.#client, { file: part.file, bytes, fields, signal });
    });
  }

  react(place: Place, id: MessageId, emoji: string): Promise<void> {
    return setReaction(this.#client, this.#chatOf(place, id), id, emoji);
  }

  async edit(id: MessageId, part: OutboundPart): Promise<void> {
    const chat = this.#chatOf(part.place, id);
    try {
      await this.#client
        .call((api) => api.editMessageText(chat, Number(id), part.content.text, formattingOf(part)))
        .catch(ignoreIf(/message is not modified/));
    } catch (error) {
      const isInOldGroup = hasStatus(error, 400) && error.movedTo;
      throw isInOldGroup ? new DeliveryError("target-gone", error.message) : error;
    }
  }

  async delete(place: Place, id: MessageId): Promise<void> {
    await this.#client
      .call((api) => api.deleteMessage(this.#chatOf(place, id), Number(id)))
      .catch(ignoreIf(/message to delete not found/));
  }

  async typing(place: Place): Promise<void> {
    await this.#client.call((api) =>
      api.sendChatAction(place.chatId, "typing", { message_thread_id: topicOf(place) }),
    );
  }

  /** Sends a new message, and follows a group that has become a supergroup. */
  async #post(
    { place, replyToId }: OutboundPart,
    send: (chat: string | number, position: Position) => Promise<Message>,
  ): Promise<MessageId> {
    const topic = { message_thread_id: topicOf(place) };
    const target = Number(replyToId);
    const reply = target ? { message_id: target, allow_sending_without_reply: true } : undefined;
    try {
      return String((await send(place.chatId, { ...topic, reply_parameters: reply })).message_id);
    } catch (error) {
      if (!hasStatus(error, 400) || !error.movedTo) throw error;
      // The old chat's message ids name other messages in the new one, so the reply is left out.
      const id = String((await send(error.movedTo, topic)).message_id);
      this.#moved.set(`${place.chatId}/${id}`, error.movedTo);
      return id;
    }
  }

  #chatOf({ chatId }: Place, id: MessageId): string | number {
    return this.#moved.get(`${chatId}/${id}`) ?? chatId;
  }
}

function formattingOf({ content, buttons = [] }: OutboundPart): Formatting {
  const keys = buttons.map(({ label, value }) => ({ text: label, callback_data: value }));
  // A row shares the width of the screen, and a label that does not fit is cut.
  const fitInRow = keys.length <= 3 && keys.every(({ text }) => text.length <= 12);
  const rows = fitInRow ? [keys] : keys.map((key) => [key]);
  return {
    entities: entitiesOf(content),
    // A preview would have Telegram fetch any address that the model was talked into writing.
    link_preview_options: { is_disabled: true },
    reply_markup: keys.length > 0 ? { inline_keyboard: rows } : undefined,
  };
}
