/** One person in one place, so that a test reads like the chat that it checks. */
import { setTimeout as sleep } from "node:timers/promises";
import { inspect } from "node:util";
import { type MessageId, type Place, parseMarkdown, toPlainText } from "@forkline/sdk";
import {
  type Driver,
  type SeenMessage,
  type Utterance,
  WaitTimeout,
  Watch,
} from "@forkline/testkit";

export type SayOptions = Partial<Pick<Utterance, "mention" | "replyTo" | "files">>;

const plainTexts = new Map<string, string>();

/** Cached, because a wait reads every message again after each request to the emulator. */
function plainText(markdown: string): string {
  const text = plainTexts.get(markdown) ?? toPlainText(parseMarkdown(markdown));
  plainTexts.set(markdown, text);
  return text;
}

export class Chat {
  readonly app: string;
  readonly driver: Driver;
  readonly place: Place;
  readonly from: string;
  readonly #seen: Set<SeenMessage["id"]>;

  constructor(app: string, driver: Driver, place: Place, from: string, seen = new Set<string>()) {
    this.app = app;
    this.driver = driver;
    this.place = place;
    this.from = from;
    this.#seen = seen;
  }

  /** The same place, for the nth test person. */
  as(user: number): Chat {
    return new Chat(this.app, this.driver, this.place, this.driver.user(user), this.#seen);
  }

  /** The same person, in another place of the chat, such as the thread of an answer. */
  at(place: Place): Chat {
    return new Chat(this.app, this.driver, place, this.from, this.#seen);
  }

  /** Outside a direct chat it mentions the assistant, unless told not to. */
  say(text: string, options: SayOptions = {}): Promise<MessageId> {
    const mention = this.place.chatType !== "direct";
    return this.driver.say({ place: this.place, from: this.from, text, mention, ...options });
  }

  /** The assistant's messages in this chat, threads included, that have not been deleted. */
  messages(): SeenMessage[] {
    return this.driver
      .messages()
      .filter(({ place, deleted }) => place.chatId === this.place.chatId && !deleted);
  }

  /** A message as people read it. Discord and Slack hold Markdown. */
  read({ text }: SeenMessage): string {
    return this.app === "discord" || this.app === "slack" ? plainText(text) : text;
  }

  /** Waits for a message in this chat that has this text, and that no earlier call has given. */
  async next(wanted: string | RegExp): Promise<SeenMessage> {
    const fits = (text: string): boolean =>
      typeof wanted === "string" ? text.includes(wanted) : wanted.test(text);
    const unseen = (): SeenMessage[] => this.messages().filter(({ id }) => !this.#seen.has(id));
    const found = await this.driver
      .until(() => unseen().find((message) => fits(this.read(message))))
      .catch((error: unknown) => {
        if (!(error instanceof WaitTimeout)) throw error;
        const what = `a new message on ${this.app} with ${inspect(wanted)}`;
        throw error.describe(what, () =>
          unseen()
            .map((message) => this.read(message))
            .slice(-10),
        );
      });
    this.#seen.add(found.id);
    return found;
  }

  /** Says something and waits for the answer. By default that is the model emulator's echo. */
  async ask(
    text: string,
    wanted: string | RegExp = text,
    options?: SayOptions,
  ): Promise<SeenMessage> {
    await this.say(text, options);
    return this.next(wanted);
  }

  async press(message: SeenMessage, label: string): Promise<void> {
    if (!this.driver.press) throw new Error(`${this.app} has no buttons`);
    await this.driver.press(message, label, this.from);
  }

  /** Changes this person's message. Like `say`, it mentions the assistant outside a direct chat. */
  async edit(id: MessageId, text: string, options: { mention?: boolean } = {}): Promise<void> {
    if (!this.driver.edit) throw new Error(`${this.app} has no edits`);
    const mention = this.place.chatType !== "direct";
    await this.driver.edit(this.place, id, text, { mention, ...options });
  }

  async delete(id: MessageId): Promise<void> {
    if (!this.driver.delete) throw new Error(`${this.app} reports no deletions`);
    await this.driver.delete(this.place, id);
  }

  async react(id: MessageId, emoji: string): Promise<void> {
    if (!this.driver.react) throw new Error(`${this.app} has no reactions`);
    await this.driver.react(this.place, id, emoji, this.from);
  }

  /**
   * Resolves once all that was said here is answered. Parts are ordered within a place, so what
   * has not come by the answer to `!status` is not coming. Gives the messages besides those answers.
   */
  async settle(): Promise<SeenMessage[]> {
    const isStatus = (message: SeenMessage): boolean => this.read(message).includes("\nNow: ");
    const deadline = performance.now() + Watch.defaultTimeoutMs;
    for (let pauseMs = 10; ; pauseMs = Math.min(pauseMs * 2, 200)) {
      const status = this.read(await this.ask("!status", "\nNow: "));
      if (/Now: idle$/.test(status)) break;
      if (performance.now() > deadline) {
        const what = `the chat on ${this.app} to be idle`;
        throw new WaitTimeout(Watch.defaultTimeoutMs).describe(what, () => status);
      }
      // No event tells that a turn is over, and asking without a pause starves the gateway.
      await sleep(pauseMs);
    }
    return this.messages().filter((message) => !isStatus(message));
  }
}
