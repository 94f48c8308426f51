import type { HistoryView } from "@forkline/gateway/views";
import type { ChatMessage, PluginFrame } from "@forkline/plugin-webchat/protocol";

/** The chat's messages in order: the stored history, with what has come over the socket on top. */
export class Timeline {
  #messages = new Map<string, ChatMessage>();
  readonly #quoted = new Map<string, ChatMessage>();
  /** The frames since the socket opened, until the history that they follow has come. */
  #early: PluginFrame[] | undefined;
  loaded = false;
  more = false;

  get messages(): ChatMessage[] {
    return [...this.#messages.values()];
  }

  find(id: string): ChatMessage | undefined {
    return this.#messages.get(id) ?? this.#quoted.get(id);
  }

  apply(frame: PluginFrame): void {
    this.#early?.push(frame);
    if (frame.type === "removed") {
      this.#messages.delete(frame.id);
      this.#quoted.delete(frame.id);
    }
    if (frame.type === "reworded") {
      const message = this.find(frame.id);
      if (message) Object.assign(message, { text: frame.text, edited: true });
    }
    if (!("message" in frame)) return;
    const { message } = frame;
    const shown = this.#messages.get(message.id);
    // An edit of a message that is not loaded must not turn up as the newest one.
    if (!shown && frame.type === "edited") return;
    this.#messages.set(message.id, { ...message, at: shown?.at ?? message.at });
  }

  /** Call when the socket opens, before the history is asked for. */
  expectHistory(): void {
    this.#early = [];
  }

  reset(history: HistoryView): void {
    const early = this.#early ?? [];
    this.#early = undefined;
    this.#messages = new Map();
    this.#quoted.clear();
    this.prepend(history);
    for (const frame of early) this.apply(frame);
    this.loaded = true;
  }

  prepend({ messages, quoted, more }: HistoryView): void {
    this.#messages = new Map([...messages, ...this.messages].map((each) => [each.id, each]));
    for (const message of quoted) this.#quoted.set(message.id, message);
    this.more = more;
  }
}
