import type { MessageId } from "@forkline/sdk";
import { lower, senderOf, type User } from "./names.ts";

const MOST_KEYS = 2000;
const MOST_SENT = 20;

/** Keeps the newest keys, so that strangers cannot make it grow. */
function keep<Value>(map: Map<string, Value>, key: string, value: Value): void {
  map.delete(key);
  map.set(key, value);
  const [oldest = ""] = map.keys();
  if (map.size > MOST_KEYS) map.delete(oldest);
}

/** What an account has seen since it opened. All of it is a hint, and none of it grants anything. */
export class Memory {
  readonly #nicks = new Map<string, string>();
  readonly #sent = new Map<string, MessageId[]>();

  saw(user: User): void {
    const { id, aliases } = senderOf(user);
    for (const identity of [id, ...aliases]) keep(this.#nicks, identity, user.nick);
  }

  renamed(from: string, to: string): void {
    for (const [identity, nick] of this.#nicks) {
      if (lower(nick) === lower(from)) this.#nicks.set(identity, to);
    }
  }

  lastNickOf(identity: string): string | undefined {
    return this.#nicks.get(identity);
  }

  /** `target` is the nick or channel that shows the message. Gives the way to take the note back. */
  sent(target: string, id: MessageId): () => void {
    const key = lower(target);
    const others = (): MessageId[] => this.#sent.get(key)?.filter((each) => each !== id) ?? [];
    keep(this.#sent, key, [...others(), id].slice(-MOST_SENT));
    return () => keep(this.#sent, key, others());
  }

  /** 1 is the assistant's last line there. */
  lineBack(target: string, count: number): MessageId | undefined {
    return this.#sent.get(lower(target))?.at(-count);
  }
}
