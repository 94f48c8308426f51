/** Removes finished work. Conversations, entries and links are kept for good. */
import type { Feature } from "../feature.ts";
import { type Change, prune, put } from "../ports/store.ts";
import { DAY, HOUR } from "../support/time.ts";

const next = (at: number): Change => put("timers", { id: "prune", kind: "prune", data: {}, at });

export const pruning: Feature = {
  async configure(core) {
    return (await core.store.get("timers", "prune")) ? [] : [next(core.clock.now() + HOUR)];
  },
  timers: {
    async prune(core) {
      const now = core.clock.now();
      // Well past the day in which a platform may deliver a message again.
      const week = now - 7 * DAY;
      const { replyWindow } = core.config().forks;
      return [
        prune("inbox", { state: "done" }, week),
        prune("parts", { state: "shown" }, week),
        prune("parts", { state: "failed" }, now - 30 * DAY),
        prune("questions", { state: "closed" }, week),
        prune("questions", { kind: "ping" }, week - replyWindow),
        prune("codes", {}, now - DAY),
        next(now + HOUR),
      ];
    },
  },
};
