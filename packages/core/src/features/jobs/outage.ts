/** A job that can reach no model keeps running, and tries again for an hour. */
import type { Context } from "../../kernel/context.ts";
import type { ModelRetry } from "../../kernel/feature.ts";
import type { TurnContext } from "../../kernel/turn.ts";
import { update } from "../../ports/changes.ts";
import type { Conversation } from "../../records/conversations.ts";
import { HOUR, localStamp, MINUTE } from "../../support/time.ts";

declare module "../../records/conversations.ts" {
  interface JobDetails {
    /** Set when the job first reaches no model: the time at which it stops trying. */
    retriesUntil?: number;
  }
}

const RETRY_TIME = HOUR;
/** Between these bounds, the wait is a tenth of the time that the job has waited so far. */
const SHORTEST_WAIT = 15_000;
const LONGEST_WAIT = 2 * MINUTE;

export function retryJob(ctx: Context, { history, turn }: TurnContext): ModelRetry | undefined {
  const { conversation } = history;
  if (conversation.kind !== "background") return undefined;
  const { job } = conversation;
  const now = ctx.now();
  const { retriesUntil = now + RETRY_TIME, missedAt = conversation.at } = job;
  if (now >= retriesUntil) return undefined;
  const waited = now - (retriesUntil - RETRY_TIME);
  const wait = Math.min(Math.max(waited / 10, SHORTEST_WAIT), LONGEST_WAIT);
  // A process that ends during the wait was not crashed by this turn.
  turn.starts = 1;
  const changes = [
    history.set({ job: { ...job, retriesUntil, missedAt } }),
    update("turns", turn.id, { starts: turn.starts }),
  ];
  return { at: Math.min(now + wait, retriesUntil), changes };
}

/** The end of a running job's line in a list. */
export function describeRetries(ctx: Context, conversation: Conversation): string {
  const until = conversation.kind === "background" && conversation.job.retriesUntil;
  if (!until) return "";
  return ` (late: no model could be reached; trying until ${localStamp(until, ctx.config().timezone)})`;
}
