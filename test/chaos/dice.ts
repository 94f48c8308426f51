import { createHash } from "node:crypto";

/** Choices that the same seed makes again. */
export class Dice {
  readonly #seed: string;
  #throws = 0;

  constructor(...seed: (string | number)[]) {
    this.#seed = seed.join("/");
  }

  /** A whole number from 0 to `limit` - 1. */
  below(limit: number): number {
    const hash = createHash("sha256").update(`${this.#seed}/${this.#throws++}`);
    return hash.digest().readUInt32BE() % limit;
  }

  percent(chance: number): boolean {
    return this.below(100) < chance;
  }

  pick<T>(choices: readonly T[]): T {
    return choices[this.below(choices.length)] as T;
  }
}
