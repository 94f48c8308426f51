import { expect, onTestFinished, test, vi } from "vitest";
import { Events } from "../../core/src/kernel/events.ts";
import { Health } from "../src/health.ts";

test("a failing model is tried each minute until it answers, and then no more", async () => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const events = new Events();
  const context = { accounts: new Map(), config: () => ({ model: { id: "m" } }), redact: String };
  const respond = vi.fn().mockRejectedValueOnce(new Error("Busy")).mockResolvedValue({});
  const log = { debug() {}, info() {}, error() {} };
  const health = new Health({
    engine: { events, context },
    store: { testLock() {} },
    model: { respond },
    log,
  });

  events.emit("modelFailed", { model: "one person's", reason: "Not found", isOutage: true });
  expect(health.failing()).toEqual([]);
  events.emit("modelFailed", { model: "m", reason: "Busy", isOutage: true });
  events.emit("modelAnswered", { model: "one person's" });
  await vi.advanceTimersByTimeAsync(60_000);
  expect(health.failing()).toEqual([{ part: "model", reason: "Busy" }]);
  await vi.advanceTimersByTimeAsync(600_000);
  expect(health.failing()).toEqual([]);
  expect(respond).toHaveBeenCalledTimes(2);
});
