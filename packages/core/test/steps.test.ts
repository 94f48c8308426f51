import { expect, test } from "vitest";
import { runInSlices } from "../src/support/steps.ts";

function* until(isOver) {
  while (!isOver()) yield;
  return "over";
}

test("the event loop turns while steps run, however many computations share it", async () => {
  let hasTurned = false;
  setTimeout(() => {
    hasTurned = true;
  });
  const running = [1, 2, 3].map(() => runInSlices(until(() => hasTurned)));
  expect(await Promise.all(running)).toEqual(["over", "over", "over"]);
});

test("a step's error ends its computation", async () => {
  await expect(runInSlices(until(() => JSON.parse("{")))).rejects.toThrow(SyntaxError);
});
