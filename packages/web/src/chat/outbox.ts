/** What the page has to tell the gateway. Each frame is sent on every connection until it is stored. */
import type { QuoteView } from "@forkline/gateway/views";
import type { PageFrame } from "@forkline/plugin-webchat/protocol";
import { reasonOf } from "@forkline/sdk";
import { keep, recall } from "../storage.ts";
import { Observable } from "./observable.ts";
import { type Attached, forgetFiles, readUpload } from "./uploads.ts";

export interface Outgoing {
  /** Without the bytes of its files. */
  frame: PageFrame;
  attached?: Attached[];
  quote?: QuoteView;
  /** Set once the gateway has turned the frame down. It stays in sight, so that nothing is lost. */
  refusal?: string;
}

const sizeOf = ({ frame, attached = [] }: Outgoing): number =>
  attached.reduce((sum, { size }) => sum + size, JSON.stringify(frame).length);

export class Outbox extends Observable {
  #kept: Outgoing[] = recall("sessionStorage", "outbox") ?? [];
  /** Stored frames that the page still draws, until it has read the conversation again. */
  stored: Outgoing[] = [];
  /** Sends on the open connection. A frame that reads its files holds up those after it. */
  #connection: { send(frame: PageFrame): void; sending: Promise<void> } | undefined;
  readonly #waiters = new Map<string, () => void>();

  get unsent(): Outgoing[] {
    return this.#kept.filter(({ refusal }) => !refusal);
  }

  get refused(): Outgoing[] {
    return this.#kept.filter(({ refusal }) => refusal);
  }

  /** Resolves once the gateway has stored the frame. */
  add(outgoing: Outgoing): Promise<void> {
    this.#keep([...this.#kept, outgoing]);
    this.#send(outgoing);
    return new Promise((resolve) => this.#waiters.set(outgoing.frame.id, resolve));
  }

  connected(send: (frame: PageFrame) => void): void {
    this.#connection = { send, sending: Promise.resolve() };
    for (const outgoing of this.unsent) this.#send(outgoing);
  }

  disconnected(): void {
    this.#connection = undefined;
  }

  markStored(id: string): void {
    const outgoing = this.#kept.find(({ frame }) => frame.id === id);
    if (!outgoing) return;
    this.stored = [...this.stored, outgoing];
    forgetFiles(outgoing.attached);
    this.remove(outgoing);
    this.#waiters.get(id)?.();
    this.#waiters.delete(id);
  }

  markRefused(id: string | undefined, refusal: string): void {
    this.#keep(this.#kept.map((each) => (each.frame.id === id ? { ...each, refusal } : each)));
  }

  /** For a connection that was closed over a frame's size, which does not say which frame. */
  refuseLargest(): void {
    const [largest] = this.unsent.toSorted((a, b) => sizeOf(b) - sizeOf(a));
    const names = largest?.attached?.map(({ name }) => name).join(", ");
    this.markRefused(largest?.frame.id, `It is too large${names ? `, with ${names}` : ""}.`);
  }

  markShown(shown: Outgoing[]): void {
    if (shown.length === 0) return;
    this.stored = this.stored.filter((each) => !shown.includes(each));
    this.changed();
  }

  remove(outgoing: Outgoing): void {
    this.#keep(this.#kept.filter((each) => each !== outgoing));
  }

  #keep(kept: Outgoing[]): void {
    this.#kept = kept;
    keep("sessionStorage", "outbox", kept);
    this.changed();
  }

  #send({ frame, attached }: Outgoing): void {
    const connection = this.#connection;
    if (!connection) return;
    connection.sending = connection.sending
      .then(async () => {
        const files = attached?.length
          ? { files: await Promise.all(attached.map(readUpload)) }
          : {};
        if (connection === this.#connection) connection.send({ ...frame, ...files });
      })
      .catch((error: unknown) => this.markRefused(frame.id, reasonOf(error)));
  }
}
