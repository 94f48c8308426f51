import { expect, test } from "vitest";
import { awaitSlice, runInSlices } from "../src/support/steps.ts";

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

test("callers that start together and each use up a slice let the event loop turn between them", async () => {
  const happened = [];
  const work = async (name) => {
    await awaitSlice();
    setImmediate(() => happened.push("turn"));
    happened.push(name);
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 6);
  };
  await Promise.all(["a", "b", "c"].map(work));
  expect(happened).toEqual(["a", "turn", "b", "turn", "c"]);
});
