/** Every model call passes here: the daily limit, a fair place in line, and bounded retries. */
import type { Core } from "../core.ts";
import { ModelError, type ModelReply, type ModelRequest } from "../ports/model.ts";
import type { Change } from "../ports/store.ts";
import type { Person } from "../records/route.ts";
import { MINUTE } from "../support/time.ts";
import { backOff, sleepUntil } from "../support/wait.ts";
import { chargeFor, checkDailyLimit } from "./usage.ts";

const ATTEMPTS = 5;

export interface Paid {
  reply: ModelReply;
  /** Records the tokens. Commit it with whatever is made of the reply. */
  charge: Change;
}

export interface TextSink {
  push(delta: string): void;
  /** Called before each attempt. */
  restart(): void;
}

export async function callModel(
  core: Core,
  person: Person,
  signal: AbortSignal,
  request: ModelRequest,
  sink?: TextSink,
): Promise<Paid> {
  await checkDailyLimit(core, person);
  for (let attempt = 1; ; attempt++) {
    try {
      const reply = await core.modelCalls.run(person.id, signal, () => {
        sink?.restart();
        return core.model.respond(request, { signal, onText: (delta) => sink?.push(delta) });
      });
      return { reply, charge: chargeFor(core, person, reply.usage) };
    } catch (error) {
      if (signal.aborted || !(error instanceof ModelError)) throw error;
      core.log.warn({ error, attempt, purpose: request.purpose }, "A model call failed");
      if (error.kind !== "busy") throw error;
      const wait = error.retryAfterMs ?? backOff(attempt, 500);
      if (attempt === ATTEMPTS || wait > MINUTE) {
        throw new ModelError("rejected", `${error.message} Please try again in a while.`, {
          cause: error,
        });
      }
      await sleepUntil(core.clock, core.clock.now() + wait, signal);
    }
  }
}
