/** Fires timers as they fall due. A timer's row goes in the same commit as its changes. */
import { reasonOf } from "@forkline/sdk";
import { withLease } from "../kernel/commit.ts";
import type { DecisionContext, Runtime } from "../kernel/context.ts";
import { attemptDecision, isUnderWay, withCleanUp } from "../kernel/effects.ts";
import type { Change } from "../kernel/events.ts";
import { type Feature, findHandler, type TimerHandler } from "../kernel/feature.ts";
import { Loops } from "../kernel/loops.ts";
import { expectRow, remove, update } from "../ports/changes.ts";
import { Conflict } from "../ports/store.ts";
import { expireQuestion } from "../questions/questions.ts";
import type { Timer, TimerKind } from "../records/waiting.ts";
import { MINUTE } from "../support/time.ts";

const LOOP_KEY = "timers";

const OWN_TIMERS: NonNullable<Feature["timers"]> = { question: expireQuestion };

const waiterIdOf = ({ id }: Timer): string => `timer ${id}`;

async function changesFor<Kind extends TimerKind>(
  ctx: DecisionContext,
  timer: Timer<Kind>,
): Promise<Change[]> {
  const { id, at, kind } = timer;
  const handler: TimerHandler<Kind> | undefined =
    OWN_TIMERS[kind] ?? findHandler(ctx, (feature) => feature.timers?.[kind]);
  const changes = (await handler?.(ctx, { ...timer, failure: undefined })) ?? [];
  return [expectRow("timers", id, { at }), remove("timers", id), ...changes];
}

async function fire(runtime: Runtime, timer: Timer): Promise<void> {
  const waiterId = waiterIdOf(timer);
  try {
    const attempt = await attemptDecision(runtime, { waiterId, loopKey: LOOP_KEY }, (ctx) =>
      changesFor(ctx, timer),
    );
    await runtime.commit(
      attempt.state === "waiting"
        ? attempt.changes
        : await withCleanUp(runtime, waiterId, attempt.value),
    );
  } catch (error) {
    if (error instanceof Conflict) throw error;
    runtime.log.error(
      { error, timer: timer.id },
      "A timer failed, and is put off so that others can fire",
    );
    const failure = runtime.redact(reasonOf(error));
    const later = update("timers", timer.id, { at: runtime.now() + MINUTE, failure });
    await runtime.commit(await withCleanUp(runtime, waiterId, [later]));
  }
}

/** The soonest timer, leaving out those that wait for an effect. */
async function nextTimer({ store }: Runtime): Promise<Timer | undefined> {
  const effects = await store.find("effects", { loopKey: LOOP_KEY });
  const waitingIds = new Set(effects.filter(isUnderWay).map(({ waiterId }) => waiterId));
  const soonest = await store.find("timers", {}, { by: "at", limit: waitingIds.size + 1 });
  return soonest.find((timer) => !waitingIds.has(waiterIdOf(timer)));
}

export function startScheduler(runtime: Runtime): Loops {
  let cancelAlarm: (() => void) | undefined;
  const wake = (): void => loop.wake(LOOP_KEY);
  const loop = new Loops(runtime, () =>
    withLease(runtime, LOOP_KEY, async (owner) => {
      const next = await nextTimer(owner);
      cancelAlarm?.();
      if (!next || runtime.signal.aborted) return false;
      const isDue = next.at <= runtime.now();
      if (isDue) await fire(owner, next);
      else cancelAlarm = runtime.clock.at(next.at, wake);
      return isDue;
    }),
  );
  runtime.events.on("timerSet", wake);
  runtime.events.on("storeReconnected", wake);
  runtime.events.on("effectEnded", ({ loopKey }) => loopKey === LOOP_KEY && wake());
  runtime.signal.addEventListener("abort", () => cancelAlarm?.());
  wake();
  return loop;
}
