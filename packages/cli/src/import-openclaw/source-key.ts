/** A key of OpenClaw's config, with its value. Records what was read, so the rest can be listed. */
export class SourceKey {
  readonly value: unknown;
  readonly path: string;
  readonly #children = new Map<string, SourceKey>();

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

  at(key: string): SourceKey {
    const value = this.keys.includes(key)
      ? (this.value as Record<string, unknown>)[key]
      : undefined;
    const child = this.#children.get(key) ?? new SourceKey(value, this.#pathOf(key));
    this.#children.set(key, child);
    return child;
  }

  /** The first of these dotted paths that is set. A path that is not set is not counted as read. */
  find(...paths: string[]): SourceKey | undefined {
    const isSet = (keys: string[]): boolean =>
      keys.reduce((place, key) => place.at(key), new SourceKey(this.value)).isSet;
    const found = paths.map((path) => path.split(".")).find(isSet);
    return found?.reduce<SourceKey>((place, key) => place.at(key), this);
  }

  /** Counts all that is inside as read, for a key that gets one note as a whole. */
  skip(): this {
    for (const [, child] of this.entries()) child.skip();
    return this;
  }

  entries(): [string, SourceKey][] {
    return this.keys.map((key) => [key, this.at(key)]);
  }

  /** A single value counts as a list of one. */
  items(): SourceKey[] {
    if (Array.isArray(this.value)) return this.entries().map(([, item]) => item);
    return this.isSet ? [this] : [];
  }

  /** The outermost keys that nothing has asked for. */
  unread(): string[] {
    return this.keys.flatMap((key) => this.#children.get(key)?.unread() ?? [this.#pathOf(key)]);
  }

  #pathOf(key: string): string {
    return this.path + (Array.isArray(this.value) ? `[${key}]` : `${this.path && "."}${key}`);
  }
}

/** Notes name keys and never their values, since any value may be a secret. */
export type Note = (where: SourceKey, message: string) => void;

/** Reads a key of an account, or else of its channel. Several paths are spellings of one key. */
export type Lookup = (...paths: string[]) => SourceKey;
