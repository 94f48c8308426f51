/** What is failing now, for `/healthz` and the metrics: an account, the store or the model. */

import { ModelHealth, type ModelHealthOptions, type ModelState } from "./model-health.ts";
import type { GatewayStore } from "./store.ts";

export interface Failure {
  part: "account" | "store" | "model";
  reason: string;
  /** For a failing model: the fallback that answers in its place. */
  fallback?: string;
}

export interface HealthOptions extends ModelHealthOptions {
  store: Pick<GatewayStore, "problem" | "testLock">;
}

export class Health {
  readonly #options: HealthOptions;
  readonly #models: ModelHealth;

  constructor(options: HealthOptions) {
    this.#options = options;
    this.#models = new ModelHealth(options);
  }

  failing(): Failure[] {
    const { engine, store } = this.#options;
    const failures = [...engine.context.accounts]
      .filter(([, { health }]) => health.state !== "up")
      .map(([key, { health }]): Failure => {
        return { part: "account", reason: `${key}: ${health.detail ?? health.state}` };
      });
    store.testLock?.();
    if (store.problem) failures.push({ part: "store", reason: store.problem.message });
    return [...failures, ...this.#modelFailures()];
  }

  /** The configured models, each with its state. */
  models(): ModelState[] {
    return this.#models.states();
  }

  stop(): void {
    this.#models.stop();
  }

  #modelFailures(): Failure[] {
    const models = this.models();
    const reason = models[0]?.reason;
    if (!reason) return [];
    const fallback = models.find(({ isAnswering }) => isAnswering)?.name;
    if (!fallback) return [{ part: "model", reason }];
    return [{ part: "model", reason: `${reason} The fallback ${fallback} answers.`, fallback }];
  }
}
