/** The page's end of the web chat. It outlives the chat view, so nothing is lost on other pages. */
import type { MessageItem } from "@forkline/gateway/views";
import type { PluginFrame } from "@forkline/plugin-webchat/protocol";
import type { CommandInfo } from "@forkline/sdk";
import type { Api } from "../gateway/api.ts";
import { Line } from "../gateway/line.ts";
import { Draft, type Written } from "./draft.ts";
import { Observable } from "./observable.ts";
import { Outbox } from "./outbox.ts";
import { newId } from "./text.ts";
import { forgetOldFiles } from "./uploads.ts";

/** A socket that acknowledges nothing for this long has died without saying so. */
const ACKNOWLEDGE_MS = 15_000;
const TOO_BIG = 1009;

export class Chat {
  readonly api: Api;
  readonly draft = new Draft();
  readonly outbox = new Outbox();
  /** Changes whenever the gateway's rows may have. */
  readonly rows = new Observable();
  commands: CommandInfo[] = [];
  readonly #line: Line<PluginFrame>;
  #watchdog: ReturnType<typeof setInterval> | undefined;

  constructor(api: Api) {
    this.api = api;
    this.#line = new Line(api, "api/chat/socket", {
      opened: () => {
        this.outbox.connected((frame) => this.#line.send(frame));
        this.#watch();
        this.rows.changed();
      },
      frame: (frame) => this.#receive(frame),
      closed: (code) => {
        this.outbox.disconnected();
        if (code === TOO_BIG) this.outbox.refuseLargest();
      },
    });
    this.outbox.subscribe(() => this.#watch());
    void forgetOldFiles();
  }

  /** Resolves, like the other senders, once the gateway has stored it. */
  say({ text, quote, attached }: Written): Promise<void> {
    const replyToId = quote?.messageId;
    const frame = { type: "say", id: newId(), text: text.trimEnd(), replyToId } as const;
    return this.outbox.add({ frame, quote, attached });
  }

  /** Gives a command whose text the chat does not show. */
  command(text: string): Promise<void> {
    return this.outbox.add({ frame: { type: "say", id: newId(), text, hidden: true } });
  }

  press(messageId: string, value: string): Promise<void> {
    return this.outbox.add({ frame: { type: "press", id: newId(), messageId, value } });
  }

  edit({ id: messageId = "", quote }: MessageItem, text: string): Promise<void> {
    const edit = { messageId, text, replyToId: quote?.messageId, editedAt: Date.now() };
    return this.outbox.add({ frame: { type: "edit", id: newId(), ...edit } });
  }

  delete(messageId: string): Promise<void> {
    return this.outbox.add({ frame: { type: "delete", id: newId(), messageId } });
  }

  react(messageId: string, emoji: string): Promise<void> {
    return this.outbox.add({ frame: { type: "react", id: newId(), messageId, emoji } });
  }

  close(): void {
    this.#line.close();
    clearInterval(this.#watchdog);
  }

  #watch(): void {
    clearInterval(this.#watchdog);
    if (this.outbox.unsent.length === 0) return;
    this.#watchdog = setInterval(() => this.#line.drained && this.#line.drop(), ACKNOWLEDGE_MS);
  }

  #receive(frame: PluginFrame): void {
    if (frame.type === "stored") this.outbox.markStored(frame.id);
    if (frame.type === "refused") this.outbox.markRefused(frame.id, frame.reason);
    if (frame.type === "commands") this.commands = frame.commands;
    if (frame.type === "stored" || frame.type === "changed") this.rows.changed();
  }
}
