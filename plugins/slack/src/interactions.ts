import type { ButtonPress, ChatType, InboundMessage, Sender } from "@forkline/sdk";
import type { BlockButtonAction, MessageShortcut, SlashCommand } from "@slack/bolt";
import { LRUCache } from "lru-cache";
import { type Directory, guessChatType } from "./directory.ts";
import { decodeText, idsIn } from "./markup.ts";
import { toReference } from "./references.ts";
import { placeOf } from "./threading.ts";
import { createTsClock } from "./timestamps.ts";

/** Maps presses, shortcuts and slash commands. Slack sends these only once, so a failed look-up is ignored. */
export class Interactions {
  readonly #directory: Directory;
  readonly #nextTs = createTsClock();
  readonly #commandIds = new LRUCache<string, string>({ max: 5000 });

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

  /** Maps `/forkline name args` to `/name args`. Returns undefined if the app is not in the chat. */
  async toCommand(command: SlashCommand): Promise<InboundMessage | undefined> {
    const { channel_id: chatId, trigger_id: trigger } = command;
    const id = this.#idFor(trigger);
    const written = command.text ?? "";
    const [names, chatType, sender] = await Promise.all([
      this.#directory.names(idsIn(written)),
      this.#chatType(chatId, command.channel_name),
      this.#sender(command.user_id, command.user_name),
    ]);
    if (!chatType) return undefined;
    const words = decodeText(written, names).trim();
    const text = `/${words.replace(/^[/!]/, "") || "help"}`;
    return { id, place: { chatId, chatType }, sender, text, nativeCommand: true, invisible: true };
  }

  /**
   * Maps a choice from a message's menu to the command that its `callback_id` names. Returns undefined
   * if the app is not in the chat.
   */
  async toMenuCommand(shortcut: MessageShortcut): Promise<InboundMessage | undefined> {
    const { channel, user, message, callback_id: name } = shortcut;
    const id = this.#idFor(shortcut.trigger_id);
    const [chatType, sender] = await Promise.all([
      this.#chatType(channel.id, channel.name),
      this.#sender(user.id, user.username),
    ]);
    if (!chatType) return undefined;
    const place = placeOf(channel.id, chatType, message);
    return {
      id,
      place,
      sender,
      text: `/${name}`,
      nativeCommand: true,
      invisible: true,
      replyTo: await toReference(message, place, this.#directory),
      ...(place.threadId && { threadRoot: String(place.threadId) }),
    };
  }

  #idFor(trigger: string): string {
    const id = this.#commandIds.get(trigger) ?? this.#nextTs();
    this.#commandIds.set(trigger, id);
    return id;
  }

  #chatType(chatId: string, name: string): Promise<ChatType | undefined> {
    return this.#directory.chatType(chatId).catch(() => guessChatType(chatId, name));
  }

  async #sender(id: string, username?: string): Promise<Sender> {
    return { id, name: (await this.#directory.names([id])).get(id) ?? (username || id) };
  }
}
