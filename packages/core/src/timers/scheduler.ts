import type { Core } from "../core.ts";
import type { TimerHandler } from "../feature.ts";
import { Conflict, expect, remove, update } from "../ports/store.ts";
import type { Timer, TimerData } from "../records/work.ts";
import { Loops } from "../support/loops.ts";
import { MINUTE } from "../support/time.ts";

/** A timer's row goes in the same commit as its effect, so it fires exactly once across restarts. */
async function fire<Kind extends keyof TimerData>(core: Core, timer: Timer<Kind>): Promise<void> {
  const { id, at, kind } = timer;
  const handler: TimerHandler<Kind> | undefined = core.features
    .map((feature) => feature.timers?.[kind])
    .find(Boolean);
  try {
    const changes = (await handler?.(core, timer)) ?? [];
    await core.journal.commit([expect("timers", id, { at }), remove("timers", id), ...changes]);
  } catch (error) {
    if (error instanceof Conflict) throw error;
    core.log.error({ error, timer: id }, "A timer failed, and is put off so that others can fire");
    await core.journal.commit([update("timers", id, { at: core.clock.now() + MINUTE })]);
  }
}

/** Fires timers as they fall due, until the engine stops. */
export function startScheduler(core: Core): Loops {
  let cancel: (() => void) | undefined;
  const wake = (): void => loop.wake("timers");
  const loop = new Loops(core, async () => {
    const [next] = await core.store.find("timers", {}, { by: "at", limit: 1 });
    cancel?.();
    if (!next || core.signal.aborted) return false;
    if (next.at > core.clock.now()) {
      cancel = core.clock.at(next.at, wake);
      return false;
    }
    await fire(core, next);
    return true;
  });
  core.journal.on("timers", wake);
  core.signal.addEventListener("abort", () => cancel?.());
  wake();
  return loop;
}
