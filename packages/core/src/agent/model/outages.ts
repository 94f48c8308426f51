/** Which models have just failed. Each gateway learns this for itself, and a restart forgets it. */
import type { NamedModel, OutageMemory } from "../../ports/model.ts";
import { MINUTE } from "../../support/time.ts";

const SKIP_TIME = MINUTE;

export class Outages implements OutageMemory {
  readonly #now: () => number;
  /** By model name: the latest failure, unless the model has answered since. */
  readonly #failures = new Map<string, { at: number; provider?: NamedModel["provider"] }>();
  readonly #answeredAt = new Map<string, number>();

  constructor(now: () => number) {
    this.#now = now;
  }

  failed({ name, provider }: NamedModel, scope: "model" | "provider"): void {
    this.#failures.set(name, { at: this.#now(), ...(scope === "provider" && { provider }) });
  }

  answered({ name }: NamedModel): void {
    this.#failures.delete(name);
    this.#answeredAt.set(name, this.#now());
  }

  hasFailed({ name }: NamedModel): boolean {
    return this.#failures.has(name);
  }

  /** A provider can be overloaded for one model alone, so a model that has just answered is spared. */
  isSkipped({ name, provider }: NamedModel): boolean {
    if (this.#isRecent(this.#failures.get(name)?.at)) return true;
    if (this.#isRecent(this.#answeredAt.get(name))) return false;
    return [...this.#failures.values()].some(
      (failure) => failure.provider === provider && this.#isRecent(failure.at),
    );
  }

  #isRecent(at: number | undefined): boolean {
    return at !== undefined && Math.abs(this.#now() - at) < SKIP_TIME;
  }
}
