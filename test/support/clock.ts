import { type Clock, systemClock } from "@forkline/core";

/** Runs like the wall clock, and can be put forward. */
export class TestClock implements Clock {
  readonly #alarms = new Set<{ arm(): void }>();
  #offset = 0;

  now(): number {
    return Date.now() + this.#offset;
  }

  at(time: number, callback: () => void): () => void {
    let disarm = (): void => {};
    const cancel = (): void => {
      disarm();
      this.#alarms.delete(alarm);
    };
    const ring = (): void => {
      cancel();
      callback();
    };
    const alarm = {
      arm: (): void => {
        disarm();
        if (time <= this.now()) queueMicrotask(() => this.#alarms.has(alarm) && ring());
        else disarm = systemClock.at(time - this.#offset, ring);
      },
    };
    this.#alarms.add(alarm);
    alarm.arm();
    return cancel;
  }

  /** The emulators stamp messages with the real time, so past a day ahead theirs are too old. */
  advance(ms: number): void {
    this.#offset += ms;
    for (const alarm of [...this.#alarms]) alarm.arm();
  }
}
