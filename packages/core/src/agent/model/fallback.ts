/** Decides which model gets the next attempt at a call, and when: retries and `model.fallback`. */
import type { ModelRuntime } from "../../kernel/context.ts";
import { sleepOn } from "../../ports/clock.ts";
import { ModelError, type NamedModel, resolveModel } from "../../ports/model.ts";
import { MINUTE } from "../../support/time.ts";
import { backOff } from "../../support/wait.ts";

/** With this back-off, a busy model is tried for 26 to 36 seconds. */
const ATTEMPTS = 8;
const FIRST_WAIT_MS = 500;
const LONGEST_WAIT_MS = 10_000;
/** A model that is busy for fewer attempts than this has no outage, and keeps its place. */
const OUTAGE_ATTEMPTS = 3;
/** A model that would hold up the call for longer than this lets the next one try first. */
const PATIENCE_MS = 10_000;

export interface Attempts<T> {
  signal: AbortSignal;
  /** The models' names, best first. */
  models: string[];
  /** Makes one attempt. */
  attempt(model: NamedModel): Promise<T>;
  /** Called after each attempt that fails for an outage or a busy model. */
  onFailure?(): void;
  /** Called when no model could be reached. Resolving with true gives each one more attempt. */
  waitForModel?(): Promise<boolean>;
}

interface Candidate {
  model: NamedModel;
  attempts: number;
  notBefore: number;
  /** True once the candidate has lost its place. It is tried again only when all have. */
  hasYielded: boolean;
  /** Set once the candidate is given up. */
  error?: ModelError;
}

export const withFallbacks = ({ config }: ModelRuntime, model: string): string[] => [
  ...new Set([model, ...(config().model.fallback ?? [])]),
];

/** Whether the model is at fault and not the request, so that a retry or another model may do. */
export const isModelAtFault = ({ kind, rejectsAll }: ModelError): boolean =>
  kind === "busy" || rejectsAll;

function nextCandidate(candidates: Candidate[]): Candidate | undefined {
  const left = candidates.filter(({ error }) => !error);
  return (
    left.find(({ hasYielded }) => !hasYielded) ?? left.sort((a, b) => a.notBefore - b.notBefore)[0]
  );
}

function recordFailure(
  { outages, events, now }: ModelRuntime,
  candidate: Candidate,
  error: ModelError,
  { mostAttempts, hasRivals, startedAt }: Round,
): void {
  const { model } = candidate;
  const attempts = ++candidate.attempts;
  const wait = error.retryAfterMs ?? backOff(attempts, FIRST_WAIT_MS, LONGEST_WAIT_MS);
  const isFinal = error.rejectsAll || wait > MINUTE || attempts >= mostAttempts;
  candidate.notBefore = now() + wait;
  const isSlow = candidate.notBefore - startedAt > PATIENCE_MS;
  const isOutage =
    isFinal || attempts >= OUTAGE_ATTEMPTS || (hasRivals && (isSlow || outages.hasFailed(model)));
  if (isFinal) candidate.error = error;
  if (isOutage) {
    candidate.hasYielded = true;
    outages.failed(model, error.isUnknownModel ? "model" : "provider");
  }
  events.emit("modelFailed", { model: model.name, reason: error.message, isOutage });
}

interface Round {
  mostAttempts: number;
  /** True if there is more than one candidate. */
  hasRivals: boolean;
  /** When the latest attempt began. */
  startedAt: number;
}

/** Names each model's failure. The error is `unavailable` if waiting could help any of them. */
function errorOfAll(candidates: Candidate[]): ModelError {
  const [first] = candidates;
  const reasons = candidates.map(({ model, error }) =>
    candidates.length > 1 ? `${model.name}: ${error?.message}` : error?.message,
  );
  const message = [...(candidates.length > 1 ? ["No model could answer."] : []), ...reasons];
  if (candidates.every(({ error }) => error?.kind === "rejected")) {
    return new ModelError("rejected", message.join("\n"), { rejectsAll: true });
  }
  const advice = `${candidates.length > 1 ? "\n" : " "}Please try again in a while.`;
  return new ModelError("unavailable", message.join("\n") + advice, { cause: first?.error });
}

async function tryEach<T>(
  runtime: ModelRuntime,
  { signal, models, attempt, onFailure }: Attempts<T>,
  mostAttempts: number,
): Promise<T> {
  const { outages, now, clock } = runtime;
  const candidates = models.map((name): Candidate => {
    return { model: resolveModel(runtime, name), attempts: 0, notBefore: 0, hasYielded: false };
  });
  // A model that has just failed goes last, so it is still tried if nothing else answers.
  const order = candidates.toSorted(
    (a, b) => Number(outages.isSkipped(a.model)) - Number(outages.isSkipped(b.model)),
  );
  for (let next = nextCandidate(order); next; next = nextCandidate(order)) {
    if (next.attempts > 0) await sleepOn(clock, Math.max(0, next.notBefore - now()), signal);
    const round = { mostAttempts, hasRivals: models.length > 1, startedAt: now() };
    try {
      const result = await attempt(next.model);
      outages.answered(next.model);
      return result;
    } catch (error) {
      if (signal.aborted || !(error instanceof ModelError)) throw error;
      if (!isModelAtFault(error)) {
        // A request that a fallback turns down may well suit another model.
        if (error.kind !== "rejected" || next === candidates[0]) throw error;
        next.error = error;
        continue;
      }
      const fields = { error, model: next.model.name, attempt: next.attempts + 1 };
      runtime.log.warn(fields, "A model call failed");
      recordFailure(runtime, next, error, round);
      onFailure?.();
    }
  }
  throw errorOfAll(candidates);
}

/** Makes attempts until a model answers. If the wanted model finds fault with the request, they end. */
export async function tryModels<T>(runtime: ModelRuntime, attempts: Attempts<T>): Promise<T> {
  for (let mostAttempts = ATTEMPTS; ; mostAttempts = 1) {
    try {
      return await tryEach(runtime, attempts, mostAttempts);
    } catch (error) {
      const isUnavailable = error instanceof ModelError && error.kind === "unavailable";
      if (!isUnavailable || !(await attempts.waitForModel?.())) throw error;
    }
  }
}
