const MAX_ENTRIES = 5000;

/** Remembers the newest few thousand values, each for a time. */
export class Cache<Value> {
  readonly #entries = new Map<string, { value: Value; until: number }>();

  get(key: string): Value | undefined {
    const entry = this.#entries.get(key);
    return entry && entry.until > Date.now() ? entry.value : undefined;
  }

  set(key: string, value: Value, forMs = 3_600_000): Value {
    this.#entries.delete(key);
    this.#entries.set(key, { value, until: Date.now() + forMs });
    const [oldest = key] = this.#entries.keys();
    if (this.#entries.size > MAX_ENTRIES) this.#entries.delete(oldest);
    return value;
  }
}
