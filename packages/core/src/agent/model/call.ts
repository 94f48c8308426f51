/** Every model call passes here: the daily limit, a fair place in line, its provider and the charge. */
import type { ModelRuntime } from "../../kernel/context.ts";
import type { Change } from "../../kernel/events.ts";
import type { TurnContext } from "../../kernel/turn.ts";
import type { Config } from "../../ports/config.ts";
import { ModelError, type ModelReply, type ModelRequest, resolveModel } from "../../ports/model.ts";
import type { Usage } from "../../records/content.ts";
import type { Person } from "../../records/route.ts";
import { FairLimiter } from "../../support/fair-limiter.ts";
import { awaitSlice } from "../../support/steps.ts";
import { isModelAtFault, tryModels, withFallbacks } from "./fallback.ts";
import { chargeFor, checkDailyLimit } from "./usage.ts";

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

/** If the attempt is stopped or cut off, the tokens that it had used are still charged. */
async function attemptCall(
  runtime: ModelRuntime,
  { person, signal }: Caller,
  { request, stream }: ModelCall,
): Promise<ChargedReply> {
  let used: Usage | undefined;
  await awaitSlice();
  stream?.restart();
  const sent = await request();
  const { name: model, id, provider } = resolveModel(runtime, sent.model);
  const chargeOf = (usage: Usage): Change =>
    chargeFor(runtime, person, usage, id === model ? undefined : provider.provider);
  try {
    const reply = await provider.respond(
      { ...sent, model: id },
      {
        signal,
        onText: (delta) => stream?.push(delta),
        onUsage(usage) {
          used = usage;
        },
      },
    );
    runtime.events.emit("modelAnswered", { model });
    return { reply, charge: chargeOf(reply.usage) };
  } catch (error) {
    // `tryModels` reports the failures that the model is at fault for.
    if (error instanceof ModelError && !signal.aborted && !isModelAtFault(error)) {
      runtime.log.warn({ error, model }, "A model call failed");
      runtime.events.emit("modelFailed", { model, reason: error.message, isOutage: false });
    }
    if (used) await runtime.commit([chargeOf(used)], { repeatable: true });
    throw error;
  }
}

/** Makes one attempt with the model that the request names. `tryModels` makes the retries. */
export async function callModel(
  runtime: ModelRuntime,
  caller: Caller,
  call: ModelCall,
): Promise<ChargedReply> {
  await checkDailyLimit(runtime, caller.person);
  return inLine(runtime, caller, call.fileBytes ?? 0, () => attemptCall(runtime, caller, call));
}

/**
 * A call outside the agent loop, such as for a title. Its charge is committed here. `models` are
 * tried in order. Default: the request's model and the fallbacks.
 */
export async function callModelOnce(
  runtime: ModelRuntime,
  caller: Caller,
  call: ModelCall,
  models?: string[],
): Promise<ModelReply> {
  const { reply, charge } = await tryModels(runtime, {
    signal: caller.signal,
    models: models ?? withFallbacks(runtime, (await call.request()).model),
    attempt({ name: model }) {
      const request = async (): Promise<ModelRequest> => ({ ...(await call.request()), model });
      return callModel(runtime, caller, { ...call, request });
    },
  });
  await runtime.commit([charge], { repeatable: true });
  return reply;
}
