/** Wall-clock time, for what is measured in minutes and days. Tests move it forward. */
export interface Clock {
  now(): number;
  /** Calls back at or after `time`, and gives a function that cancels that. */
  at(time: number, callback: () => void): () => void;
}

/** Timers stand still while a machine sleeps, so a long wait looks at the wall clock this often. */
const LONGEST_NAP = 60_000;

export const systemClock: Clock = {
  now: () => Date.now(),
  at(time, callback) {
    let timer: NodeJS.Timeout;
    const nap = (): void => {
      const left = Math.max(0, Math.min(time - Date.now(), LONGEST_NAP));
      timer = setTimeout(() => (Date.now() >= time ? callback() : nap()), left);
    };
    nap();
    return () => clearTimeout(timer);
  },
};
