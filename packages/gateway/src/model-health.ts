/** The state of `model.id`, its fallbacks and the assistants' own models, as their calls have shown it. */
import {
  type Engine,
  type Logger,
  type ModelRequest,
  type Providers,
  resolveModel,
} from "@forkline/core";

export interface ModelState {
  /** As the config names it. */
  name: string;
  role: "default" | "fallback" | "assistant";
  /** A model counts as up until a call has shown otherwise. */
  state: "up" | "failing";
  reason?: string;
  /** When the model began to fail. */
  since?: number;
  /** True for the model that answers now: the first one that is up. */
  isAnswering: boolean;
}

export interface ModelHealthOptions extends Providers {
  engine: Pick<Engine, "context" | "events">;
  log: Logger;
}

interface Outage {
  reason: string;
  since: number;
  probing: NodeJS.Timeout;
  ended: AbortController;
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

export class ModelHealth {
  readonly #options: ModelHealthOptions;
  /** By name. A model that one person has chosen fails for that person alone, and is not kept. */
  readonly #outages = new Map<string, Outage>();

  constructor(options: ModelHealthOptions) {
    const { events } = options.engine;
    this.#options = options;
    events.on("modelFailed", ({ model, reason, isOutage }) => {
      if (isOutage && this.#names.includes(model)) this.#fails(model, reason);
    });
    events.on("modelAnswered", ({ model }) => this.#works(model));
  }

  /** The default model, the fallbacks in their order, and then the assistants' own models. */
  states(): ModelState[] {
    const chain = this.#chain;
    const answering = chain.find((name) => !this.#outages.has(name));
    return this.#names.map((name, index) => {
      const outage = this.#outages.get(name);
      return {
        name,
        role: index === 0 ? "default" : index < chain.length ? "fallback" : "assistant",
        state: outage ? "failing" : "up",
        ...(outage && { reason: outage.reason, since: outage.since }),
        isAnswering: name === answering,
      };
    });
  }

  stop(): void {
    for (const name of this.#outages.keys()) this.#forget(name);
  }

  get #chain(): string[] {
    const { id, fallback = [] } = this.#options.engine.context.config().model;
    return [...new Set([id, ...fallback])];
  }

  get #names(): string[] {
    const { assistants = {} } = this.#options.engine.context.config();
    return [
      ...new Set([
        ...this.#chain,
        ...Object.values(assistants).flatMap(({ model }) => model ?? []),
      ]),
    ];
  }

  #fails(name: string, message: string): void {
    const { engine, log } = this.#options;
    const reason = engine.context.redact(message);
    const known = this.#outages.get(name);
    if (known) {
      known.reason = reason;
      return;
    }
    log.error({ model: name, reason }, "The model is failing");
    const ended = new AbortController();
    const probing = setInterval(() => this.#probe(name, ended.signal), PROBE_EVERY_MS).unref();
    this.#outages.set(name, { reason, since: Date.now(), probing, ended });
  }

  #probe(name: string, signal: AbortSignal): void {
    if (!this.#names.includes(name)) {
      this.#forget(name);
      return;
    }
    const { provider, id } = resolveModel(this.#options, name);
    provider.respond({ ...PROBE, model: id }, { signal }).then(
      () => this.#works(name),
      (error: unknown) => this.#options.log.debug({ error }, "The model is still failing"),
    );
  }

  #works(name: string): void {
    if (this.#outages.has(name)) this.#options.log.info({ model: name }, "The model answers again");
    this.#forget(name);
  }

  #forget(name: string): void {
    const outage = this.#outages.get(name);
    clearInterval(outage?.probing);
    outage?.ended.abort();
    this.#outages.delete(name);
  }
}
