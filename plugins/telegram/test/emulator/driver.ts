import type { ChatMove, MessageId, Place } from "@forkline/sdk";
import type {
  Driver,
  Exchange,
  Fault,
  Loopback,
  SeenMessage,
  SeenReaction,
  Utterance,
  Watch,
} from "@forkline/testkit";
import type { Message, ReactionTypeEmoji } from "grammy/types";
import { BOT, type GroupKind, person, placeIn, TOKEN, topicOf, type World } from "./chats.ts";
import type { Allowances } from "./rate-limits.ts";
import { detect } from "./rules.ts";
import type { BotApi } from "./server.ts";
import type { Updates } from "./updates.ts";

type File = NonNullable<Utterance["files"]>[number];

interface Parts {
  world: World;
  updates: Updates;
  api: BotApi;
  loopback: Loopback;
  watch: Watch;
}

/** The people's side of the emulator, and its faults. `until` looks again after each request. */
export class TelegramEmulator implements Driver {
  readonly settings: { botToken: string; apiRoot: string };
  /** Every call with a good token, unless `recordCalls` is false. */
  readonly calls: BotApi["calls"];
  /** The invalid requests. Faults, unchanged edits and edits of deleted messages are not listed. */
  readonly refused: BotApi["refused"];
  /** The ids of messages whose send was taken, and then cut off by a `reset-after`. */
  readonly unconfirmed: BotApi["unconfirmed"];
  /** Every call that was answered with 429. */
  readonly rateLimited: BotApi["rateLimited"];
  readonly #parts: Parts;
  /** The last update of each said message, by its id and by its chat and id. */
  readonly #updateIds = new Map<string, number>();
  #duplicate = false;
  #serial = 0;

  constructor(parts: Parts) {
    this.#parts = parts;
    this.settings = { botToken: TOKEN, apiRoot: parts.loopback.url };
    this.calls = parts.api.calls;
    this.refused = parts.api.refused;
    this.unconfirmed = parts.api.unconfirmed;
    this.rateLimited = parts.api.rateLimited;
  }

  user(n: number): string {
    return String(1000 + n);
  }

  direct(user: string): Place {
    return { chatId: user, chatType: "direct" };
  }

  /** By default a forum, whose General topic is the place given. */
  group(kind: GroupKind = "forum"): Place {
    return placeIn(this.#parts.world.addGroup(kind));
  }

  /** A new topic of a forum or, with `privateTopics`, of a direct chat. */
  async thread(group: Place): Promise<Place> {
    const { world, updates } = this.#parts;
    const room = world.room(group);
    if (!world.hasTopics(room)) throw new Error(`The chat ${group.chatId} has no topics`);
    const opener = world.addTopic(room, person(this.user(1)), "Topic");
    updates.push({ message: opener });
    return placeIn(room, opener.message_id);
  }

  /** Several files make an album: a message each, the first with the text. It gives that one's id. */
  async say({ place, from, text, mention, replyTo, files = [] }: Utterance): Promise<MessageId> {
    const { world } = this.#parts;
    const room = world.room(place);
    const words = withMention(text, mention);
    const entities = detect(words);
    const media_group_id = files.length > 1 ? String(++this.#serial) : undefined;
    const caption = words ? { caption: words, caption_entities: entities } : {};
    const contents: Partial<Message>[] = files.map((file, index) => ({
      ...this.#upload(file),
      ...(index === 0 ? caption : {}),
      media_group_id,
    }));
    if (contents.length === 0) contents.push({ text: words, entities });

    const topic = Number(place.threadId) || undefined;
    const target = room.messages.get(Number(replyTo))?.message;
    const near = target && topicOf(target) === topic ? target : undefined;
    const far = target && !near ? externalReply(target) : {};
    const messages = contents.map((content) =>
      world.post(room, person(from), { ...content, ...far }, topic, near),
    );
    const id = String(messages[0]?.message_id);
    for (const message of this.#duplicate ? [...messages, ...messages] : messages) {
      if (!this.#reachesBot(message)) continue;
      const updateId = this.inject({ message });
      this.#updateIds.set(id, updateId).set(`${place.chatId}/${id}`, updateId);
    }
    this.#duplicate = false;
    return id;
  }

  async press(seen: SeenMessage, label: string, from: string): Promise<void> {
    const { world } = this.#parts;
    const message = world.room(seen.place).messages.get(Number(seen.id))?.message;
    const button = message?.reply_markup?.inline_keyboard.flat().find((it) => it.text === label);
    if (!button || !("callback_data" in button)) throw new Error(`There is no button "${label}"`);
    const id = `query-${++this.#serial}`;
    world.queries.add(id);
    const data = button.callback_data;
    this.inject({ callback_query: { id, from: person(from), message, chat_instance: "1", data } });
  }

  /** An edit to the same text is reported too, as Telegram does when a link preview appears. */
  edit(place: Place, id: MessageId, text: string, { mention = false } = {}): void {
    const { world, updates } = this.#parts;
    const stored = world.room(place).messages.get(Number(id));
    if (!stored) throw new Error(`There is no message ${id} to edit`);
    const words = withMention(text, mention);
    const content =
      stored.message.text === undefined
        ? { caption: words, caption_entities: detect(words) }
        : { text: words, entities: detect(words) };
    stored.message = { ...stored.message, ...content, edit_date: Math.floor(Date.now() / 1000) };
    if (updates.wants("edited_message") && this.#reachesBot(stored.message)) {
      this.inject({ edited_message: stored.message });
      if (this.#duplicate) this.inject({ edited_message: stored.message });
    }
    this.#duplicate = false;
  }

  react(place: Place, id: MessageId, emoji: string, from: string): void {
    const { world, updates } = this.#parts;
    const { chat } = world.room(place);
    const mayKnow = chat.type === "private" || world.options.admin !== false;
    if (!mayKnow || !updates.wants("message_reaction")) return;
    const new_reaction = [{ type: "emoji", emoji } as ReactionTypeEmoji];
    const date = Math.floor(Date.now() / 1000);
    const change = { date, user: person(from), old_reaction: [], new_reaction };
    updates.push({ message_reaction: { chat, message_id: Number(id), ...change } });
  }

  reactions(): SeenReaction[] {
    return this.#parts.world.reactions;
  }

  remove(place: Place, messageId: MessageId): void {
    const { world, watch } = this.#parts;
    world.remove(world.room(place), Number(messageId));
    watch.changed();
  }

  /**
   * Upgrades a basic group to a supergroup, and gives its new place. `announceIn` lists the chats
   * whose service message reaches the bot, in order. Calls to the old id fail from now on.
   */
  migrate(group: Place, announceIn: ("old" | "new")[] = ["old", "new"]): Place {
    const { world } = this.#parts;
    const [old, next] = [world.room(group), world.addGroup("supergroup")];
    const admin = person(this.user(1));
    old.movedTo = next.chat.id;
    const announcements = {
      old: world.post(old, admin, { migrate_to_chat_id: next.chat.id }),
      new: world.post(next, admin, { migrate_from_chat_id: old.chat.id }),
    };
    for (const chat of announceIn) this.inject({ message: announcements[chat] });
    return placeIn(next);
  }

  moveChat(): ChatMove {
    const from = this.group("basic");
    return { from, to: this.migrate(from) };
  }

  /** Queues any update, well-formed or not, and gives its id. */
  inject(update: Record<string, unknown>): number {
    return this.#parts.updates.push(update);
  }

  /** The live list, not a copy, so that it costs nothing however long it is. */
  messages(): SeenMessage[] {
    return this.#parts.world.seen;
  }

  /** The topics of a chat, oldest first. */
  topics(chat: Place): Place[] {
    const room = this.#parts.world.room(chat);
    return [...room.topics.keys()].map((topic) => placeIn(room, topic));
  }

  topicName(place: Place): string | undefined {
    const opener = this.#parts.world.room(place).topics.get(Number(place.threadId));
    return opener?.forum_topic_created?.name;
  }

  /** Whether the bot has confirmed a said message. With `idsPerChat`, give the place too. */
  confirmed(id: MessageId, place?: Place): boolean {
    const updateId = this.#updateIds.get(place ? `${place.chatId}/${id}` : id);
    return updateId !== undefined && this.#parts.updates.confirmed(updateId);
  }

  /** How many updates the bot has not confirmed. */
  pending(): number {
    return this.#parts.updates.pending;
  }

  /** Whether a long poll is waiting for updates. */
  polling(): boolean {
    return this.#parts.updates.polling;
  }

  until<T>(check: () => T | undefined | null | false): Promise<T> {
    return this.#parts.watch.until(check);
  }

  /** A rate limit is rounded up to whole seconds, as Telegram states it. */
  failNext(...faults: Fault[]): void {
    this.#parts.api.faults.push(...faults);
  }

  /** Like `failNext`, for any one method. With `reset-after` the call works and its response is lost. */
  failNextCall(method: string, ...faults: Fault[]): void {
    const { methodFaults } = this.#parts.api;
    methodFaults.set(method, [...(methodFaults.get(method) ?? []), ...faults]);
  }

  /** Switches Telegram's rate limits on. An allowance that is given replaces the real one. */
  enforceRateLimits(allowances: Partial<Allowances> = {}): void {
    this.#parts.api.rateLimits.enforce(allowances);
  }

  /** Answers 429 to every call for this chat, typing included, for the next `ms` milliseconds. */
  rateLimitChat({ chatId }: Place, ms: number): void {
    this.#parts.api.rateLimits.block(chatId, ms);
  }

  /** The next download stops after its first byte, until `resumeDownloads`. */
  stallNextDownload(): void {
    this.#parts.api.stalls++;
  }

  /** Stalls each later download. With false, completes those that wait. */
  stallDownloads(on = true): void {
    this.#parts.api.stalls = on ? Infinity : 0;
    if (!on) this.resumeDownloads();
  }

  /** How many stalled downloads the bot is still waiting for. */
  stalledDownloads(): number {
    return this.#parts.api.stalled.size;
  }

  resumeDownloads(): void {
    for (const complete of this.#parts.api.stalled) complete();
  }

  /** Leaves each later upload unanswered and unposted. With false, completes those that wait. */
  stallUploads(on = true): void {
    this.#parts.api.uploads.stall(on);
  }

  /** How many stalled uploads the bot is still waiting for. */
  stalledUploads(): number {
    return this.#parts.api.uploads.count;
  }

  /** Hands the next call of a method to `answer`, which may also leave it hanging. */
  answerNext(method: string, answer: (exchange: Exchange) => void): void {
    this.#parts.api.overrides.set(method, answer);
  }

  /** The next `say` or `edit` is delivered twice, the second time under a new update id. */
  duplicateNext(): void {
    this.#duplicate = true;
  }

  /** The next `count` polls get 409, starting with one that is waiting now. */
  conflictNext(count: number): void {
    this.#parts.updates.conflictNext(count);
  }

  /** The poll that is waiting now, or else the next one, is never answered. */
  hangNextPoll(): void {
    this.#parts.updates.hangNext();
  }

  dropConnections(): void {
    this.#parts.loopback.server.closeAllConnections();
  }

  close(): Promise<void> {
    return this.#parts.loopback.close();
  }

  #upload({ name, mediaType, bytes, voice }: File): Partial<Message> {
    const file_id = `file-${++this.#serial}`;
    this.#parts.world.files.set(file_id, bytes);
    const file = { file_id, file_unique_id: file_id, file_size: bytes.length };
    const recording = { ...file, duration: Math.ceil((voice?.durationMs ?? 1000) / 1000) };
    if (voice && mediaType === "video/mp4") return { video_note: { ...recording, length: 384 } };
    if (voice || mediaType === "audio/ogg")
      return { voice: { ...recording, mime_type: mediaType } };
    // Telegram makes every photo a nameless JPEG; any other image keeps its type as a document.
    if (mediaType === "image/jpeg") return { photo: [{ ...file, width: 800, height: 600 }] };
    return { document: { ...file, file_name: name, mime_type: mediaType } };
  }

  #reachesBot({ chat, text = "", reply_to_message }: Message): boolean {
    if (!this.#parts.world.options.privacyMode || chat.type === "private") return true;
    const command = text.match(/^\/\w+(?:@(\w+))?/);
    if (command) return (command[1] ?? BOT.username) === BOT.username;
    return reply_to_message?.from?.id === BOT.id;
  }
}

const withMention = (text: string, mention?: boolean): string =>
  mention ? `@${BOT.username} ${text}`.trimEnd() : text;

/** A reply to a message of another topic. */
function externalReply(target: Message): Partial<Message> {
  const {
    chat,
    message_id,
    date,
    from = BOT,
    text = target.caption,
    photo,
    document,
    voice,
  } = target;
  return {
    external_reply: {
      origin: { type: "user", date, sender_user: from },
      chat,
      message_id,
      photo,
      document,
      voice,
    },
    quote: text ? { text: text.slice(0, 1024), position: 0 } : undefined,
  };
}
