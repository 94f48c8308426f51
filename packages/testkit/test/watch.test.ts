import { WaitTimeout, Watch } from "@forkline/testkit";
import { expect, onTestFinished, test, vi } from "vitest";

test("a wait resolves with the first truthy result, and is not checked again", async () => {
  const watch = new Watch();
  const results = [undefined, false, "found"];
  const check = vi.fn(() => results.shift());
  const waiting = watch.until(check);
  for (let change = 0; change < 4; change++) watch.changed();
  expect(await waiting).toBe("found");
  expect(check).toHaveBeenCalledTimes(3);
});

test("a wait that times out says what it waited for, what it saw last, and where", async () => {
  const said = [];
  const options = { what: "a greeting", saw: () => said, timeoutMs: 1 };
  const waiting = new Watch().until(() => said.includes("hello"), options);
  said.push("bye");
  const error = await waiting.catch((error) => error);
  expect(error).toBeInstanceOf(WaitTimeout);
  expect(error.message).toBe("Waited 1 ms for a greeting\nSaw: [ 'bye' ]");
  expect(error.stack).toContain("watch.test.ts");
});

test("a wait with no options has the default limit, and shows its check", async () => {
  const { defaultTimeoutMs } = Watch;
  onTestFinished(() => {
    Watch.defaultTimeoutMs = defaultTimeoutMs;
  });
  Watch.defaultTimeoutMs = 1;
  const requests = [];
  await expect(new Watch().until(() => requests.length === 2)).rejects.toThrow(
    "Waited 1 ms for () => requests.length === 2\nSaw: false",
  );
});

test("a check that throws ends its wait with that error", async () => {
  const waiting = new Watch().until(() => JSON.parse("{"));
  await expect(waiting).rejects.toThrow(SyntaxError);
});
