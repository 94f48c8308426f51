import type { DeliveryError, DeliveryFailure } from "@forkline/sdk";
import type { Fault } from "../../driver.ts";
import { type Check, ensure, ensureEqual, ensureJson, show } from "../check.ts";
import { ensurePlace } from "../place.ts";
import { type Trial, uniqueWord } from "../trial.ts";

const ONE_ATTEMPT = "Make one attempt, and switch your library's retries off: the host retries.";

/** Applies the fault to a send and then to an edit, and returns their errors. */
async function provoke(
  trial: Trial,
  fault: Fault,
  ...kinds: DeliveryFailure[]
): Promise<DeliveryError[]> {
  const driver = trial.driverWith("failNext");
  const { channel } = trial;
  const { id, part } = await trial.send((await trial.ask()).place);
  const next = (): typeof part => trial.part(part.place, uniqueWord());
  const calls = {
    send: () => channel.send(next()),
    ...(channel.edit && { edit: () => channel.edit?.(id, next()) }),
  };
  const failures: DeliveryError[] = [];
  for (const [name, call] of Object.entries(calls)) {
    driver.failNext(fault);
    const failure = await trial.failureOf(name, call, ...kinds);
    ensure(failure, `${name} succeeded, so it hid the failure or tried again by itself.`);
    failures.push(failure);
  }
  return failures;
}

export const failures: Check[] = [
  {
    name: "a rate limit fails as rate-limited, with the wait",
    fix: `Throw new DeliveryError("rate-limited", text, { retryAfterMs }). ${ONE_ATTEMPT}`,
    async run(trial) {
      const fault = { kind: "rate-limit", retryAfterMs: 1000 } as const;
      for (const { retryAfterMs = 0 } of await provoke(trial, fault, "rate-limited")) {
        const isRight = retryAfterMs >= 1000 && retryAfterMs <= 3000;
        ensure(
          isRight,
          `The platform asked for 1000 ms, and retryAfterMs is ${show(retryAfterMs)}.`,
        );
      }
    },
  },
  {
    name: "a server error fails as not-sent or unknown",
    fix: `Throw a DeliveryError of kind "unknown", or "not-sent" if nothing can have arrived. ${ONE_ATTEMPT}`,
    async run(trial) {
      await provoke(trial, { kind: "server-error" }, "not-sent", "unknown");
    },
  },
  {
    name: "a connection that is cut after the write fails as unknown",
    fix: `Throw networkFailure(error), from forkline/sdk. ${ONE_ATTEMPT}`,
    async run(trial) {
      await provoke(trial, { kind: "reset-after" }, "unknown");
    },
  },
  {
    name: "a refusal fails as forbidden",
    fix: 'Throw new DeliveryError("forbidden", reason), so that the host stops trying.',
    async run(trial) {
      await provoke(trial, { kind: "forbidden" }, "forbidden");
    },
  },
  {
    name: "a failure that the platform reports later names its message",
    fix: "Call listener.failed?.({ place, messageId, reason }), or receiver.failed, with the id that send gave.",
    async run(trial) {
      const driver = trial.platformWith("failLater");
      const listener = await trial.connect();
      const { place } = await trial.ask();
      const { id } = await trial.send(place);
      await trial.deadline.step("The driver's failLater", () => driver.failLater(place, id));
      const failure = await listener.until(() => listener.failures[0], "failed() was not called");
      ensureJson("failure", failure);
      ensureEqual("failure.messageId", failure.messageId, id);
      ensurePlace("failure.place", failure.place, place);
      const { reason } = failure;
      ensure(typeof reason === "string" && reason, `failure.reason is ${show(reason)}.`);
    },
  },
];
