/** The page's end of the web chat. It outlives the chat view, so nothing is missed on other pages. */
import type { HistoryView } from "@forkline/gateway/views";
import type {
  ChatMessage,
  Delete,
  Edit,
  PageFrame,
  PluginFrame,
  Say,
} from "@forkline/plugin-webchat/protocol";
import type { CommandInfo } from "@forkline/sdk";
import { reasonOf } from "@forkline/sdk";
import type { Api } from "../gateway/api.ts";
import { Line } from "../gateway/line.ts";
import { keep, recall } from "../storage.ts";
import { Reactions } from "./reactions.ts";
import { Timeline } from "./timeline.ts";

/** The host repeats its sign of typing every few seconds. */
const TYPING_MS = 6000;
/** A socket that acknowledges nothing for this long has died without saying so. */
const PATIENCE_MS = 15_000;
const TOO_BIG = 1009;

const newId = (): string =>
  [...crypto.getRandomValues(new Uint32Array(3))].map((part) => part.toString(36)).join("");

const largestOf = (frames: PageFrame[]): PageFrame | undefined =>
  frames.toSorted((a, b) => JSON.stringify(b).length - JSON.stringify(a).length)[0];

export class Chat {
  readonly timeline = new Timeline();
  readonly reactions = new Reactions();
  /** Sent again on each connection, and after a reload, until the gateway has stored them. */
  unstored: PageFrame[] = recall("sessionStorage", "unstored") ?? [];
  /** What the gateway turned down. It stays in sight, so that the text is not lost. */
  refused: { frame: PageFrame; reason: string }[] = [];
  commands: CommandInfo[] = [];
  typing = false;
  problem: string | undefined;
  onChange: (() => void) | undefined;
  readonly #api: Api;
  readonly #line: Line<PluginFrame>;
  #connection = 0;
  #typingTimer: ReturnType<typeof setTimeout> | undefined;
  #watchdog: ReturnType<typeof setInterval> | undefined;

  constructor(api: Api, account: string) {
    this.#api = api;
    this.#line = new Line(api, `channels/${account}`, {
      opened: () => this.#catchUp(),
      frame: (frame) => this.#receive(frame),
      closed: (code) => {
        this.#connection++;
        if (code === TOO_BIG) this.#settle(largestOf(this.unstored)?.id, "It is too large.");
      },
    });
  }

  say(message: Omit<Say, "type" | "id">): void {
    this.#send({ type: "say", id: newId(), ...message });
  }

  command(text: string, replyToId?: string): void {
    this.say({ text, replyToId, hidden: true });
  }

  press(messageId: string, value: string): void {
    this.#send({ type: "press", id: newId(), messageId, value });
  }

  edit({ id: messageId, replyToId }: ChatMessage, text: string): void {
    this.#send({ type: "edit", id: newId(), messageId, text, replyToId, editedAt: Date.now() });
  }

  delete(messageId: string): void {
    this.#send({ type: "delete", id: newId(), messageId });
  }

  react(messageId: string, emoji: string): void {
    this.#send({ type: "react", id: newId(), messageId, emoji });
  }

  /** The file that the assistant sent with a message. */
  file(messageId: string): Promise<Blob> {
    return this.#api.blob(`chat/messages/${encodeURIComponent(messageId)}/file`);
  }

  /** The person's edit or deletion of a message, while the gateway has not stored it. */
  unstoredChange(messageId: string): Edit | Delete | undefined {
    return this.unstored
      .filter((frame) => frame.type === "edit" || frame.type === "delete")
      .findLast((frame) => frame.messageId === messageId);
  }

  dismiss(id: string): void {
    this.refused = this.refused.filter(({ frame }) => frame.id !== id);
    this.onChange?.();
  }

  async loadEarlier(): Promise<void> {
    const before = encodeURIComponent(this.timeline.messages[0]?.id ?? "");
    await this.#read(`?before=${before}`, (history) => this.timeline.prepend(history));
  }

  close(): void {
    this.#line.close();
    clearInterval(this.#watchdog);
  }

  /** Says whether it worked. An answer from before a reconnection is out of date, and is dropped. */
  async #read(query: string, use: (history: HistoryView) => void): Promise<boolean> {
    const connection = this.#connection;
    const answer = await this.#api.get<HistoryView>(`chat/messages${query}`).catch(reasonOf);
    if (connection !== this.#connection) return true;
    this.problem = typeof answer === "string" ? answer : undefined;
    if (typeof answer !== "string") use(answer);
    this.onChange?.();
    return this.problem === undefined;
  }

  async #catchUp(): Promise<void> {
    this.timeline.expectHistory();
    for (const frame of this.unstored) this.#line.send(frame);
    this.#watch();
    if (!(await this.#read("", (history) => this.timeline.reset(history)))) this.#line.drop();
  }

  #send(frame: PageFrame): void {
    this.#line.send(frame);
    this.#setUnstored([...this.unstored, frame]);
  }

  #settle(id: string | undefined, reason?: string): void {
    const frame = this.unstored.find((each) => each.id === id);
    if (frame && reason) this.refused = [...this.refused, { frame, reason }];
    this.#setUnstored(this.unstored.filter((each) => each !== frame));
  }

  #setUnstored(frames: PageFrame[]): void {
    this.unstored = frames;
    keep("sessionStorage", "unstored", frames);
    this.#watch();
    this.onChange?.();
  }

  #watch(): void {
    clearInterval(this.#watchdog);
    if (this.unstored.length === 0) return;
    this.#watchdog = setInterval(() => this.#line.drained && this.#line.drop(), PATIENCE_MS);
  }

  #setTyping(typing: boolean): void {
    clearTimeout(this.#typingTimer);
    if (typing) this.#typingTimer = setTimeout(() => this.#setTyping(false), TYPING_MS);
    this.typing = typing;
    this.onChange?.();
  }

  #receive(frame: PluginFrame): void {
    this.timeline.apply(frame);
    if (frame.type === "stored") this.#settle(frame.id);
    if (frame.type === "refused") this.#settle(frame.id, frame.reason);
    if (frame.type === "commands") this.commands = frame.commands;
    if (frame.type === "reacted") this.reactions.add(frame.id, frame.emoji);
    if (frame.type === "reacted" && frame.fromSelf) this.#setTyping(false);
    if (frame.type === "typing") this.#setTyping(true);
    if ("message" in frame && frame.message.fromSelf) this.#setTyping(false);
    this.onChange?.();
  }
}
