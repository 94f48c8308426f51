import { type WaitOptions, Watch } from "../../packages/testkit/src/watch.ts";

/** Awaits a promise under the time limit that all waits have. */
export async function waitFor<T>(promise: Promise<T>, options: WaitOptions): Promise<T> {
  const watch = new Watch();
  let settled = false;
  void Promise.allSettled([promise]).then(() => {
    settled = true;
    watch.changed();
  });
  await watch.until(() => settled, options);
  return promise;
}
