import type { Json, PluginStorage } from "@forkline/sdk";

interface Stored {
  value: Json;
  expiresAt?: number;
}

const hasExpired = ({ expiresAt = Infinity }: Stored): boolean => expiresAt <= Date.now();

/**
 * The Chat SDK's `StateAdapter` on the account's storage, as far as adapters use it: locks and queues
 * serve only the SDK's own `Chat` class. Changes that read first are atomic within one gateway.
 */
export class State {
  readonly #storage: PluginStorage;
  #lastChange: Promise<unknown> = Promise.resolve();

  constructor(storage: PluginStorage) {
    this.#storage = storage;
  }

  async connect(): Promise<void> {}
  async disconnect(): Promise<void> {}

  async get(key: string): Promise<Json> {
    const stored = await this.#storage.get<Stored>(key);
    return stored && !hasExpired(stored) ? (stored.value ?? null) : null;
  }

  set(key: string, value: Json, ttlMs?: number): Promise<void> {
    return this.#storage.set(key, { value, expiresAt: ttlMs ? Date.now() + ttlMs : undefined });
  }

  delete(key: string): Promise<void> {
    return this.#storage.delete(key);
  }

  setIfNotExists(key: string, value: Json, ttlMs?: number): Promise<boolean> {
    return this.#inTurn(async () => {
      if ((await this.get(key)) !== null) return false;
      await this.set(key, value, ttlMs);
      return true;
    });
  }

  async getList(key: string): Promise<Json[]> {
    const list = await this.get(key);
    return Array.isArray(list) ? list : [];
  }

  appendToList(key: string, value: Json, { maxLength = Infinity, ttlMs = 0 } = {}): Promise<void> {
    return this.#inTurn(async () =>
      this.set(key, [...(await this.getList(key)), value].slice(-maxLength), ttlMs),
    );
  }

  subscribe(threadId: string): Promise<void> {
    return this.set(`subscribed:${threadId}`, true);
  }

  unsubscribe(threadId: string): Promise<void> {
    return this.delete(`subscribed:${threadId}`);
  }

  async isSubscribed(threadId: string): Promise<boolean> {
    return (await this.get(`subscribed:${threadId}`)) === true;
  }

  async removeExpired(): Promise<void> {
    for (const key of await this.#storage.keys()) {
      const stored = await this.#storage.get<Stored>(key);
      if (stored && hasExpired(stored)) await this.delete(key);
    }
  }

  #inTurn<T>(change: () => Promise<T>): Promise<T> {
    const result = this.#lastChange.then(change);
    this.#lastChange = result.catch(() => {});
    return result;
  }
}
