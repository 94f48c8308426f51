/** Long computations, written as generators that yield wherever they may be interrupted. */
import { setImmediate as nextLoopTurn } from "node:timers/promises";

export type Steps<Result> = Generator<void, Result>;

/** How long steps may run in one turn of the event loop, over all computations together. */
const SLICE_MS = 5;

let sliceEndsAt: number | undefined;

function isSliceUsedUp(): boolean {
  if (sliceEndsAt === undefined) {
    sliceEndsAt = performance.now() + SLICE_MS;
    setImmediate(() => {
      sliceEndsAt = undefined;
    });
  }
  return performance.now() > sliceEndsAt;
}

/** Runs the steps, and lets the event loop serve everyone else between slices of them. */
export async function runInSlices<Result>(steps: Steps<Result>): Promise<Result> {
  for (;;) {
    while (isSliceUsedUp()) await nextLoopTurn();
    const step = steps.next();
    if (step.done) return step.value;
  }
}

/**
 * Resolves in a slice with time left, for work that many callers may start at the same moment. Each
 * resolves in a callback of its own, so the time that one then takes counts against the next.
 */
export async function awaitSlice(): Promise<void> {
  do await nextLoopTurn();
  while (isSliceUsedUp());
}

export function runAtOnce<Result>(steps: Steps<Result>): Result {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}
