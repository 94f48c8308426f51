import { expect, test } from "vitest";
import { callAfter } from "../src/ports/clock.ts";

test("a short wait ends although the clock was set back meanwhile", async () => {
  let isCancelled = false;
  const neverRings = {
    now: () => 0,
    at: () => () => {
      isCancelled = true;
    },
  };
  await new Promise<void>((resolve) => callAfter(neverRings, 1, resolve));
  expect(isCancelled).toBe(true);
});
