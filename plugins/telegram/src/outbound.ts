import { DeliveryError, type MessageId, type OutboundPart, type Place } from "@forkline/sdk";
import type { Message } from "grammy/types";
import type { Client } from "./client.ts";
import { entitiesOf } from "./entities.ts";
import { hasStatus, ignoreIf } from "./errors.ts";
import { topicOf } from "./threading.ts";

type Formatting = Pick<Message, "entities" | "link_preview_options" | "reply_markup">;

/** Sends, edits and deletes the assistant's messages. */
export class Outbound {
  readonly #client: Client;
  /** The new chat of each part that followed its group to a supergroup, by old chat and id. */
  readonly #moved = new Map<string, number>();

  constructor(client: Client) {
    this.#client = client;
  }

  async send(part: OutboundPart): Promise<MessageId> {
    try {
      return await this.#post(part.place.chatId, part);
    } catch (error) {
      if (!hasStatus(error, 400) || !error.movedTo) throw error;
      // The old chat's message ids name other messages in the new one.
      const id = await this.#post(error.movedTo, { ...part, replyToId: undefined });
      this.#moved.set(`${part.place.chatId}/${id}`, error.movedTo);
      return id;
    }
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

  async #post(chat: string | number, part: OutboundPart): Promise<MessageId> {
    const target = Number(part.replyToId);
    const sent = await this.#client.call((api) =>
      api.sendMessage(chat, part.content.text, {
        ...formattingOf(part),
        message_thread_id: topicOf(part.place),
        reply_parameters: target
          ? { message_id: target, allow_sending_without_reply: true }
          : undefined,
      }),
    );
    return String(sent.message_id);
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
