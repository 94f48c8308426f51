/** Removes finished work every hour. Conversations, entries and links stay until they are erased. */
import type { Context } from "../../kernel/context.ts";
import type { Change } from "../../kernel/events.ts";
import { askFeatures, type Feature } from "../../kernel/feature.ts";
import { setTimer } from "../../kernel/work.ts";
import { removeOlder } from "../../ports/changes.ts";
import { DAY, HOUR } from "../../support/time.ts";

declare module "../../records/waiting.ts" {
  interface TimerKinds {
    prune: Record<string, never>;
  }
}

const setNextRun = (ctx: Context): Change[] =>
  setTimer({ id: "prune", kind: "prune", data: {}, at: ctx.now() + HOUR });

export const pruning: Feature = {
  name: "pruning",
  async configure(ctx) {
    const timer = await ctx.store.get("timers", "prune");
    return timer && timer.at <= ctx.now() + HOUR ? [] : setNextRun(ctx);
  },
  timers: {
    async prune(ctx) {
      const now = ctx.now();
      // A platform may deliver a message again for a day, and its inbox row has to outlast that.
      const weekAgo = now - 7 * DAY;
      return [
        removeOlder("inbox", { state: "done" }, weekAgo),
        removeOlder("parts", { state: "shown" }, weekAgo),
        removeOlder("parts", { state: ["failed", "dismissed"] }, now - 30 * DAY),
        removeOlder("questions", { state: "closed" }, weekAgo),
        removeOlder("effects", { state: ["done", "failed"] }, weekAgo),
        removeOlder("uploads", {}, now),
        removeOlder("codes", {}, now - DAY),
        ...(await askFeatures(ctx, (feature) => feature.prune?.(ctx))),
        ...setNextRun(ctx),
      ];
    },
  },
};
