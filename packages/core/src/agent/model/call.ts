/** Every model call passes here: the daily limit, a fair place in line, retries and the charge. */
import type { ModelRuntime } from "../../kernel/context.ts";
import type { Change } from "../../kernel/events.ts";
import type { TurnContext } from "../../kernel/turn.ts";
import { sleepOn } from "../../ports/clock.ts";
import type { Config } from "../../ports/config.ts";
import { ModelError, type ModelReply, type ModelRequest } from "../../ports/model.ts";
import type { Usage } from "../../records/content.ts";
import type { Person } from "../../records/route.ts";
import { FairLimiter } from "../../support/fair-limiter.ts";
import { MINUTE } from "../../support/time.ts";
import { backOff } from "../../support/wait.ts";
import { chargeFor, checkDailyLimit } from "./usage.ts";

/** With this back-off, a busy model is tried for 26 to 36 seconds. */
const ATTEMPTS = 8;
/** A model that is busy for fewer attempts than this has no outage. */
const OUTAGE_ATTEMPTS = 3;
const FIRST_WAIT_MS = 500;
const LONGEST_WAIT_MS = 10_000;
/** The share of the calls in flight that background work may take. */
const BACKGROUND_SHARE = 0.75;
/** Each byte in a request costs about six in memory while the request is encoded and sent. */
const FILE_BYTES_IN_FLIGHT = 48 * 1024 * 1024;

export interface Caller {
  /** Who is charged. */
  person: Person;
  /** The id of the assistant whose conversation the call is about. */
  assistant?: string;
  signal: AbortSignal;
  isBackground?: boolean;
}

export interface ModelCall {
  /** Builds the request once the call has its place, so that a call in line holds no files. */
  request(): ModelRequest | Promise<ModelRequest>;
  /** The size of the files that `request` will read. */
  fileBytes?: number;
  /** Gets the text as it streams. `restart` is called before each attempt. */
  stream?: { push(delta: string): void; restart(): void };
}

export interface ChargedReply {
  reply: ModelReply;
  /** Records the tokens. Commit it with whatever is made of the reply. */
  charge: Change;
}

export const callerOf = ({ turn, signal, isBackground }: TurnContext): Caller => ({
  person: turn.route.person,
  assistant: turn.route.assistant,
  signal,
  isBackground,
});

export function createLimiters(config: () => Config): ModelRuntime["limiters"] {
  const calls = (): number => config().limits.modelCallsInFlight;
  return {
    calls: new FairLimiter(calls),
    backgroundCalls: new FairLimiter(() => Math.floor(calls() * BACKGROUND_SHARE)),
    fileBytes: new FairLimiter(() => FILE_BYTES_IN_FLIGHT),
    backgroundFileBytes: new FairLimiter(() => FILE_BYTES_IN_FLIGHT / 2),
  };
}

function inLine<T>(
  { limiters }: ModelRuntime,
  { person, signal, isBackground }: Caller,
  fileBytes: number,
  work: () => Promise<T>,
): Promise<T> {
  // A person's jobs are a party of their own, so that the person does not wait behind them.
  const party = isBackground ? `background ${person.id}` : person.id;
  const withCall = (): Promise<T> => limiters.calls.run(party, signal, work);
  const withBytes = (): Promise<T> => limiters.fileBytes.run(party, signal, withCall, fileBytes);
  if (!isBackground) return withBytes();
  const withShare = (): Promise<T> => limiters.backgroundCalls.run(party, signal, withBytes);
  return limiters.backgroundFileBytes.run(party, signal, withShare, fileBytes);
}

function isOutage({ kind, rejectsAll, retryAfterMs = 0 }: ModelError, attempt: number): boolean {
  return rejectsAll || (kind === "busy" && (attempt >= OUTAGE_ATTEMPTS || retryAfterMs > MINUTE));
}

/** Makes one attempt. If it is stopped or cut off, the tokens that it had used are still charged. */
async function attemptCall(
  runtime: ModelRuntime,
  { person, signal }: Caller,
  { request, stream }: ModelCall,
  attempt: number,
): Promise<ModelReply> {
  let used: Usage | undefined;
  stream?.restart();
  const sent = await request();
  const { model } = sent;
  try {
    const reply = await runtime.model.respond(sent, {
      signal,
      onText: (delta) => stream?.push(delta),
      onUsage(usage) {
        used = usage;
      },
    });
    runtime.events.emit("modelAnswered", { model });
    return reply;
  } catch (error) {
    if (error instanceof ModelError && !signal.aborted) {
      const failure = { model, reason: error.message, isOutage: isOutage(error, attempt) };
      runtime.events.emit("modelFailed", failure);
    }
    if (used) await runtime.commit([chargeFor(runtime, person, used)], { repeatable: true });
    throw error;
  }
}

export async function callModel(
  runtime: ModelRuntime,
  caller: Caller,
  call: ModelCall,
): Promise<ChargedReply> {
  const { person, signal } = caller;
  await checkDailyLimit(runtime, person);
  for (let attempt = 1; ; attempt++) {
    try {
      const reply = await inLine(runtime, caller, call.fileBytes ?? 0, () =>
        attemptCall(runtime, caller, call, attempt),
      );
      return { reply, charge: chargeFor(runtime, person, reply.usage) };
    } catch (error) {
      if (signal.aborted || !(error instanceof ModelError)) throw error;
      runtime.log.warn({ error, attempt }, "A model call failed");
      if (error.kind !== "busy") throw error;
      const wait = error.retryAfterMs ?? backOff(attempt, FIRST_WAIT_MS, LONGEST_WAIT_MS);
      if (attempt === ATTEMPTS || wait > MINUTE) {
        const message = `${error.message} Please try again in a while.`;
        throw new ModelError("unavailable", message, { cause: error });
      }
      await sleepOn(runtime.clock, wait, signal);
    }
  }
}

/** A call outside the agent loop, such as for a title. Its charge is committed here. */
export async function callModelOnce(
  runtime: ModelRuntime,
  caller: Caller,
  call: ModelCall,
): Promise<ModelReply> {
  const { reply, charge } = await callModel(runtime, caller, call);
  await runtime.commit([charge], { repeatable: true });
  return reply;
}
