/** Run now and Cancel, for the console. */

import type { Context, DecisionContext } from "../../kernel/context.ts";
import type { OperatorResult } from "../../kernel/decision.ts";
import { stopWork } from "../../kernel/work.ts";
import { take } from "../../ports/changes.ts";
import type { Timer, TimerKind } from "../../records/waiting.ts";
import { ownValue } from "../../support/objects.ts";
import { isStillRunning } from "./overlap.ts";
import { noChatFor, routeOfJob } from "./routines.ts";
import { scheduledRun } from "./schedule.ts";
import { type JobRequest, startJob } from "./start.ts";

const GONE: OperatorResult = {
  kind: "missing",
  reason: "That job is neither planned nor running.",
};

const isOfKind = <Kind extends TimerKind>(
  timer: Timer<TimerKind> | undefined,
  kind: Kind,
): timer is Timer<Kind> => timer?.kind === kind;

async function startUnlessRunning(
  ctx: Context,
  timer: Timer,
  run: JobRequest,
): Promise<OperatorResult> {
  if (await isStillRunning(ctx, timer.id, run.route)) {
    return { kind: "refused", reason: "Its last run is still going. Cancel that first, or wait." };
  }
  const usedUp = run.isPlainReminder ? take("timers", timer.id) : [];
  return { kind: "done", changes: [...usedUp, ...(await startJob(ctx, run))] };
}

/** A repeating job keeps its next time. A one-time reminder runs now instead of later. */
export async function runJobNow(ctx: DecisionContext, id: string): Promise<OperatorResult> {
  const timer = await ctx.store.get("timers", id);
  if (isOfKind(timer, "schedule")) {
    const found = await scheduledRun(ctx, timer);
    return found.kind === "ready" ? startUnlessRunning(ctx, timer, found.run) : found;
  }
  if (!isOfKind(timer, "routine")) return GONE;
  const { name } = timer.data;
  const routine = ownValue(ctx.config().routines, name);
  if (!routine) return GONE;
  const route = await routeOfJob(ctx, name, routine);
  if (!route) return { kind: "refused", reason: noChatFor(routine) };
  return startUnlessRunning(ctx, timer, { ...routine, name, route, timerId: id });
}

/** `id` is that of a planned job's timer, or of a run. */
export async function cancelJob(ctx: Context, id: string): Promise<OperatorResult> {
  const timer = await ctx.store.get("timers", id);
  if (isOfKind(timer, "schedule")) return { kind: "done", changes: take("timers", id) };
  if (isOfKind(timer, "routine")) {
    const reason = `A routine comes from the config. Remove routines.${timer.data.name} there.`;
    return { kind: "refused", reason };
  }
  const run = await ctx.store.get("conversations", id);
  const isRunning = run?.kind === "background" && run.state === "running";
  return isRunning ? { kind: "done", changes: await stopWork(ctx, id) } : GONE;
}
