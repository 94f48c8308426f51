import type { MessageId } from "@forkline/sdk";
import { LRUCache } from "lru-cache";
import { lower, senderOf, type User } from "./names.ts";

/** Bounds each cache, so that strangers cannot make it grow. */
const MAX_KEYS = 2000;
const MAX_SENT_PER_TARGET = 20;

/** Recent nicks and sent lines. These are hints for addressing, and never grant access. */
export class Memory {
  readonly #nicks = new LRUCache<string, string>({ max: MAX_KEYS });
  readonly #sent = new LRUCache<string, MessageId[]>({ max: MAX_KEYS });

  rememberUser(user: User): void {
    const { id, aliases } = senderOf(user);
    for (const identity of [id, ...aliases]) this.#nicks.set(identity, user.nick);
  }

  renamed(from: string, to: string): void {
    for (const [identity, nick] of [...this.#nicks]) {
      if (lower(nick) === lower(from)) this.#nicks.set(identity, to);
    }
  }

  lastNickOf(identity: string): string | undefined {
    return this.#nicks.get(identity);
  }

  /** Records a line sent to a nick or channel. Returns a function that removes the record. */
  rememberSent(target: string, id: MessageId): () => void {
    const key = lower(target);
    const others = (): MessageId[] => this.#sent.get(key)?.filter((each) => each !== id) ?? [];
    this.#sent.set(key, [...others(), id].slice(-MAX_SENT_PER_TARGET));
    return () => this.#sent.set(key, others());
  }

  /** The assistant's nth line from the end in a chat, counted from 1. */
  sentLine(target: string, count: number): MessageId | undefined {
    return this.#sent.get(lower(target))?.at(-count);
  }
}
