/** A place in the other gateway's config. It remembers what was read, so the rest can be listed. */
export class Foreign {
  readonly value: unknown;
  readonly path: string;
  readonly #children = new Map<string, Foreign>();

  constructor(value: unknown, path = "") {
    this.value = value ?? undefined;
    this.path = path;
  }

  get isSet(): boolean {
    return this.value !== undefined;
  }

  get text(): string | undefined {
    return typeof this.value === "string" ? this.value.trim() : undefined;
  }

  get keys(): string[] {
    return typeof this.value === "object" ? Object.keys(this.value ?? {}) : [];
  }

  at(key: string): Foreign {
    const value = this.keys.includes(key)
      ? (this.value as Record<string, unknown>)[key]
      : undefined;
    const step = Array.isArray(this.value) ? `[${key}]` : `${this.path && "."}${key}`;
    const child = this.#children.get(key) ?? new Foreign(value, this.path + step);
    this.#children.set(key, child);
    return child;
  }

  entries(): [string, Foreign][] {
    return this.keys.map((key) => [key, this.at(key)]);
  }

  /** A single value counts as a list of one. */
  items(): Foreign[] {
    if (Array.isArray(this.value)) return this.entries().map(([, item]) => item);
    return this.isSet ? [this] : [];
  }

  /** The outermost keys that nothing has asked for. */
  unread(): string[] {
    return this.keys.flatMap(
      (key) => this.#children.get(key)?.unread() ?? [`${this.path}${this.path && "."}${key}`],
    );
  }
}

/** Notes name keys and never their values, since any value may be a secret. */
export type Note = (where: Foreign, message: string) => void;

/** Reads a key of an account, or else of its channel. Several paths are spellings of one key. */
export type Lookup = (...paths: string[]) => Foreign;
