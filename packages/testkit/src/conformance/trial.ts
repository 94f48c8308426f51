import { randomBytes } from "node:crypto";
import {
  type Channel,
  type ChannelPlugin,
  DeliveryError,
  type DeliveryFailure,
  type InboundMessage,
  type MessageId,
  type OutboundPart,
  type Place,
  parseMarkdown,
  type Receiver,
  type Rendered,
  toPlainText,
} from "@forkline/sdk";
import type { AsyncDriver, ShownMessage, Utterance } from "../driver.ts";
import type { TestAccount } from "./account.ts";
import { CheckFailure, DriverLacks, ensure, NotApplicable, show } from "./check.ts";
import { Deadline } from "./deadline.ts";
import { Recorder } from "./recorder.ts";
import { RecordingListener } from "./recording-listener.ts";
import { Webhook } from "./webhook.ts";

const CLOSING_MS = 250;

type With<T, Key extends keyof T> = T & Required<Pick<T, Key>>;

/** A part that has arrived, with the id that `send` gave. */
export interface Sent {
  id: MessageId;
  part: OutboundPart;
  shown: ShownMessage;
}

/** A word that no other message has, and that no renderer changes. Messages are found by it. */
export const uniqueWord = (): string => `w${randomBytes(5).toString("hex")}`;

/** The plugin, channel and driver of one check, with helpers that act as the host. */
export class Trial {
  readonly plugin: ChannelPlugin;
  readonly account: TestAccount;
  readonly driver: AsyncDriver;
  readonly deadline: Deadline;
  /** The events of requests that come before any `listen`. */
  readonly withoutListener = new Recorder();
  /** Set for a plugin that takes requests. */
  webhook: Webhook | undefined;
  #channel: Channel | undefined;
  #listener: RecordingListener | undefined;

  constructor(parts: Pick<Trial, "account" | "driver" | "deadline">) {
    this.plugin = parts.account.plugin;
    this.account = parts.account;
    this.driver = parts.driver;
    this.deadline = parts.deadline;
  }

  get channel(): Channel {
    if (!this.#channel) throw new Error("The trial has not opened its channel");
    return this.#channel;
  }

  /** Opens a channel, or a new one in place of the last, as a gateway does at its start. */
  async open(host?: "older"): Promise<void> {
    const { plugin, driver, deadline } = this;
    const channel = await deadline.step("open", () => this.account.open(host));
    const required = [
      "listen",
      "send",
      ...(plugin.takesRequests ? (["handleRequest"] as const) : []),
    ] as const;
    for (const method of required) {
      ensure(typeof channel?.[method] === "function", `What open gave has no ${method} function.`);
    }
    this.#channel = channel;
    await deadline.step("The driver's attach", () => driver.attach?.(channel));
    if (!plugin.takesRequests) return;
    ensure(driver.setWebhook, "The plugin takes requests, and the driver has no setWebhook.");
    await this.webhook?.close();
    const receiver = (): Receiver => (this.#listener ?? this.withoutListener).receiver;
    this.webhook = new Webhook(channel, plugin.limits, receiver);
    const url = await this.webhook.start(`/channels/${plugin.id}/default`);
    await deadline.step("The driver's setWebhook", () => driver.setWebhook?.(url));
  }

  /** The channel, if it has this capability. Otherwise the check ends here. */
  channelWith<Key extends keyof Channel>(method: Key): With<Channel, Key> {
    if (!this.channel[method]) throw new NotApplicable(`The channel has no ${method}.`);
    return this.channel as With<Channel, Key>;
  }

  /** The driver, if it can do this. Otherwise the check ends here. */
  driverWith<Key extends keyof AsyncDriver>(member: Key): With<AsyncDriver, Key> {
    if (!this.driver[member]) throw new DriverLacks(`The driver has no ${member}.`);
    return this.driver as With<AsyncDriver, Key>;
  }

  /** Like `driverWith`, for a member whose absence means that the platform lacks the capability. */
  platformWith<Key extends keyof AsyncDriver>(member: Key): With<AsyncDriver, Key> {
    if (!this.driver[member]) throw new NotApplicable(`The driver has no ${member}.`);
    return this.driver as With<AsyncDriver, Key>;
  }

  user(n = 1): string {
    return this.driver.user?.(n) ?? `user${n}`;
  }

  direct(n = 1): Place {
    return this.driver.direct?.(this.user(n)) ?? { chatId: this.user(n), chatType: "direct" };
  }

  group(): Promise<Place> {
    const driver = this.driverWith("group");
    return this.deadline.step("The driver's group", () => driver.group());
  }

  /** A new group if the driver has groups, since some platforms have threads only there. */
  async groupOrDirect(): Promise<Place> {
    return this.driver.group ? this.group() : this.direct();
  }

  /** The open connection, or a new one. */
  async connect(host?: "older"): Promise<RecordingListener> {
    const listener = this.#listener && !this.#listener.ending ? this.#listener : this.#listen(host);
    await listener.until(() => listener.isConnected, "listen did not call listener.connected()");
    return listener;
  }

  /** A person writes. Gives the id that the driver expects for it. */
  say(text: string, rest: Partial<Utterance> = {}): Promise<MessageId | undefined> {
    const utterance = { place: this.direct(), from: this.user(), text, ...rest };
    return this.deadline.step("The driver's say", () => this.driver.say(utterance));
  }

  async heard(word: string): Promise<InboundMessage> {
    const listener = this.#listener ?? (await this.connect());
    return listener.until(() => {
      if (this.webhook?.failure) throw this.webhook.failure;
      return listener.messages.find((message) => String(message?.text).includes(word));
    }, "A person wrote, and listener.message() was not called with their text");
  }

  /** A person writes a new word, and the plugin reports it. */
  async ask(rest: Partial<Utterance> = {}): Promise<InboundMessage> {
    await this.connect();
    const word = uniqueWord();
    await this.say(word, rest);
    return this.heard(word);
  }

  render(markdown: string): Rendered {
    const tree = parseMarkdown(markdown);
    return this.plugin.render ? this.plugin.render(tree) : { text: toPlainText(tree) };
  }

  part(place: Place, markdown: string, rest: Partial<OutboundPart> = {}): OutboundPart {
    const key = randomBytes(16).toString("base64url");
    return { key, place, content: this.render(markdown), ...rest };
  }

  /** Sends a new word and then `more`, and waits until people see it. */
  async send(place: Place, rest: Partial<OutboundPart> = {}, more = ""): Promise<Sent> {
    await this.connect();
    const word = uniqueWord();
    const part = this.part(place, `${word}${more}`, rest);
    const id = await this.deadline.step("send", () => this.channel.send(part));
    return { id, part, shown: await this.shown(word) };
  }

  /** The messages that people see now and that have this word. */
  async showing(word: string): Promise<ShownMessage[]> {
    const all = await this.deadline.step("The driver's messages", () => this.driver.messages());
    return all.filter(({ text, deleted }) => !deleted && String(text).includes(word));
  }

  /** Waits for the message with this word. Returns a copy, since a driver may change its own. */
  async shown(word: string): Promise<ShownMessage> {
    const found = await this.deadline.until(
      async () => (await this.showing(word))[0],
      () => "The call succeeded, and its text is not among the driver's messages",
    );
    return { ...found };
  }

  /** Gives the call's failure, which must be of one of these kinds, or undefined on success. */
  async failureOf(
    name: string,
    call: () => unknown,
    ...kinds: DeliveryFailure[]
  ): Promise<DeliveryError | undefined> {
    try {
      await this.deadline.step(name, call);
      return undefined;
    } catch (error) {
      if (!(error instanceof CheckFailure && "cause" in error)) throw error;
      const { cause } = error;
      const got = DeliveryError.is(cause) ? `a DeliveryError of kind "${cause.kind}"` : show(cause);
      ensure(
        DeliveryError.is(cause) && kinds.includes(cause.kind),
        `${name} threw ${got}, and should throw a DeliveryError of kind "${kinds.join('" or "')}".`,
      );
      return cause;
    }
  }

  /** Ends the connection. A `listen` that goes on is ignored here, since one check tests for that. */
  async end(): Promise<void> {
    await this.#listener?.close(new Deadline(CLOSING_MS)).catch(() => {});
    await this.webhook?.close();
  }

  #listen(host?: "older"): RecordingListener {
    this.#listener = new RecordingListener(this.channel, this.deadline, host);
    return this.#listener;
  }
}
