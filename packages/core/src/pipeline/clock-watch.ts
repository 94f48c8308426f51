/** Notices when the machine's clock is set back, which leaves timers due far too late. */
import type { Runtime } from "../kernel/context.ts";
import { MINUTE } from "../support/time.ts";

const CHECK_EVERY_MS = 5000;

/** Looks at the clock on each commit, and every few seconds by a timer that the clock does not affect. */
export function watchClock({ now, events, log, signal }: Runtime, onSetBack: () => void): void {
  let latest = now();
  const check = (): void => {
    const [before, time] = [latest, now()];
    latest = time;
    if (before - time < MINUTE) return;
    log.warn(
      { from: new Date(before), to: new Date(time) },
      "The clock was set back, so timers are set again",
    );
    onSetBack();
  };
  const timer = setInterval(check, CHECK_EVERY_MS).unref();
  events.on("committed", check);
  signal.addEventListener("abort", () => clearInterval(timer));
}
