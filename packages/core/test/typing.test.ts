import { expect, test, vi } from "vitest";
import { keepTyping } from "../src/pipeline/turns/typing.ts";

test("the typing sign stops while an answer streams, and comes back for its tool calls", async () => {
  vi.useFakeTimers();
  const slotsWithParts: string[] = [];
  const commit = vi.fn(async () => {});
  const count = async (_table, { slot }) => Number(slotsWithParts.includes(slot));
  const turn = { id: "turn", modelCalls: 0, route: { place: {} } };
  const entries: object[] = [{ kind: "user" }];
  const runtime = { store: { count }, commit };
  const stop = keepTyping(runtime as never, turn as never, { entries } as never, () => false);
  const signsInTenSeconds = async () => {
    commit.mockClear();
    await vi.advanceTimersByTimeAsync(10_000);
    return commit.mock.calls.length;
  };

  expect(await signsInTenSeconds()).toBe(3);
  slotsWithParts.push("turn.0");
  expect(await signsInTenSeconds()).toBe(0);
  turn.modelCalls = 1;
  entries.push({ kind: "assistant", calls: [{}] });
  expect(await signsInTenSeconds()).toBe(2);
  entries.push({ kind: "assistant", calls: [], stop: "end" });
  expect(await signsInTenSeconds()).toBe(0);
  stop();
  expect(vi.getTimerCount()).toBe(0);
});
