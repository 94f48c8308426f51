import type { ButtonPress, ChatType, InboundMessage, Sender } from "@forkline/sdk";
import type { BlockButtonAction, SlashCommand } from "@slack/bolt";
import { Cache } from "./cache.ts";
import { type Directory, guessChatType } from "./directory.ts";
import { decodeText } from "./markup.ts";
import { placeOf } from "./threading.ts";
import { createTsClock } from "./timestamps.ts";

/** Maps presses and slash commands. Slack does not repeat these, so no failed look-up stops one. */
export class Interactions {
  readonly #directory: Directory;
  readonly #nextTs = createTsClock();
  readonly #commandIds = new Cache<string>();

  constructor(directory: Directory) {
    this.#directory = directory;
  }

  async toPress(body: BlockButtonAction): Promise<ButtonPress | undefined> {
    const { channel, message, user, actions } = body;
    const [action] = actions;
    if (!channel || !message || !action?.value) return undefined;
    const [chatType, sender] = await Promise.all([
      this.#chatType(channel.id, channel.name),
      this.#sender(user.id, user.username),
    ]);
    return {
      id: `${user.id}:${action.action_ts}`,
      place: placeOf(channel.id, chatType ?? guessChatType(channel.id, channel.name), message),
      sender,
      messageId: message.ts,
      value: action.value,
    };
  }

  /** `/forkline name args` as `/name args`, or nothing in a chat where the app cannot answer. */
  async toCommand(command: SlashCommand): Promise<InboundMessage | undefined> {
    const { channel_id: chatId, trigger_id: trigger } = command;
    const id = this.#commandIds.get(trigger) ?? this.#commandIds.set(trigger, this.#nextTs());
    const [chatType, sender] = await Promise.all([
      this.#chatType(chatId, command.channel_name),
      this.#sender(command.user_id, command.user_name),
    ]);
    if (!chatType) return undefined;
    const words = decodeText(command.text ?? "", new Map()).trim();
    const text = `/${words.replace(/^[/!]/, "") || "help"}`;
    return { id, place: { chatId, chatType }, sender, text, nativeCommand: true, invisible: true };
  }

  #chatType(chatId: string, name: string): Promise<ChatType | undefined> {
    return this.#directory.chatType(chatId).catch(() => guessChatType(chatId, name));
  }

  async #sender(id: string, username?: string): Promise<Sender> {
    return { id, name: (await this.#directory.names([id])).get(id) ?? (username || id) };
  }
}
