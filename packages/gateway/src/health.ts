/** What is failing now, for `/healthz` and the metrics: an account, the store or the model. */
import type { Engine, Logger, Model, ModelRequest } from "@forkline/core";
import type { GatewayStore } from "./store.ts";

export interface Failure {
  part: "account" | "store" | "model";
  reason: string;
}

export interface HealthOptions {
  engine: Pick<Engine, "context" | "events">;
  store: Pick<GatewayStore, "problem" | "testLock">;
  model: Pick<Model, "respond">;
  log: Logger;
}

/** A failing model is tried this often, so that its recovery shows even if nobody writes. */
const PROBE_EVERY_MS = 60_000;

const PROBE: Omit<ModelRequest, "model"> = {
  purpose: "probe",
  maxTokens: 16,
  system: "Answer with the word OK.",
  tools: [],
  messages: [{ role: "user", content: [{ type: "text", text: "Are you there?" }] }],
};

export class Health {
  readonly #options: HealthOptions;
  /** Only the configured model counts. One that a person has chosen fails for that person alone. */
  #outage: { reason: string; probing: NodeJS.Timeout; ended: AbortController } | undefined;

  constructor(options: HealthOptions) {
    const { events } = options.engine;
    this.#options = options;
    events.on("modelFailed", ({ model, reason, isOutage }) => {
      if (isOutage && model === this.#modelId) this.#modelFails(reason);
    });
    events.on("modelAnswered", ({ model }) => model === this.#modelId && this.#modelWorks());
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
    if (this.#outage) failures.push({ part: "model", reason: this.#outage.reason });
    return failures;
  }

  stop(): void {
    clearInterval(this.#outage?.probing);
    this.#outage?.ended.abort();
    this.#outage = undefined;
  }

  get #modelId(): string {
    return this.#options.engine.context.config().model.id;
  }

  #modelFails(message: string): void {
    const { engine, model, log } = this.#options;
    const reason = engine.context.redact(message);
    if (this.#outage) {
      this.#outage.reason = reason;
      return;
    }
    log.error({ model: this.#modelId, reason }, "The model is failing");
    const ended = new AbortController();
    const probe = (): Promise<void> =>
      model.respond({ ...PROBE, model: this.#modelId }, { signal: ended.signal }).then(
        () => this.#modelWorks(),
        (error: unknown) => log.debug({ error }, "The model is still failing"),
      );
    this.#outage = { reason, ended, probing: setInterval(probe, PROBE_EVERY_MS).unref() };
  }

  #modelWorks(): void {
    if (this.#outage) this.#options.log.info({ model: this.#modelId }, "The model answers again");
    this.stop();
  }
}
