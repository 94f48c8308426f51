/** A map that keeps only the entries set most recently. */
export class Recent<Key, Value> extends Map<Key, Value> {
  readonly #capacity: number;

  constructor(capacity: number) {
    super();
    this.#capacity = capacity;
  }

  override set(key: Key, value: Value): this {
    this.delete(key);
    for (const oldest of this.keys()) {
      if (this.size < this.#capacity) break;
      this.delete(oldest);
    }
    return super.set(key, value);
  }
}
