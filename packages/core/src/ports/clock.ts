/** Wall-clock time, for what is measured in minutes and days. Tests move it forward. */
export interface Clock {
  now(): number;
  /** Calls back at or after `time`, and gives a function that cancels that. */
  at(time: number, callback: () => void): () => void;
}

/** Timers stand still while a machine sleeps, so a long wait looks at the wall clock this often. */
const LONGEST_TIMER = 60_000;

export const systemClock: Clock = {
  now: () => Date.now(),
  at(time, callback) {
    let timer: NodeJS.Timeout;
    const arm = (): void => {
      const left = Math.max(0, Math.min(time - Date.now(), LONGEST_TIMER));
      timer = setTimeout(() => (Date.now() >= time ? callback() : arm()), left);
    };
    arm();
    return () => clearTimeout(timer);
  },
};

/** Calls back once `ms` have passed, by the clock or in fact, so that setting it back delays nothing. */
export function callAfter(clock: Clock, ms: number, callback: () => void): () => void {
  const cancel = (): void => {
    cancelAlarm();
    clearTimeout(timer);
  };
  const ring = (): void => {
    cancel();
    callback();
  };
  const cancelAlarm = clock.at(clock.now() + ms, ring);
  const timer = setTimeout(ring, Math.min(ms, 2 ** 31 - 1));
  return cancel;
}

/** Waits like `callAfter`, or less if the signal aborts. Never rejects. */
export function sleepOn(clock: Clock, ms: number, signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    if (signal.aborted) return resolve();
    const wake = (): void => {
      cancel();
      signal.removeEventListener("abort", wake);
      resolve();
    };
    const cancel = callAfter(clock, ms, wake);
    signal.addEventListener("abort", wake);
  });
}
