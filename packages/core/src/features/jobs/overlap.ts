/** A repeating job skips a due time while its last run goes on, so that slow runs never pile up. */
import type { Context } from "../../kernel/context.ts";
import { type PersonAt, scopeOf } from "../../records/route.ts";
import type { Timer } from "../../records/waiting.ts";
import { localStamp } from "../../support/time.ts";

declare module "../../records/conversations.ts" {
  interface JobDetails {
    /** The repeating timer that started this run. */
    timerId?: string;
  }
}

/** The due times that were skipped since the last run began. */
export interface Skipped {
  count: number;
  lastAt: number;
}

export async function isStillRunning(
  { store }: Context,
  timerId: string,
  recipient: PersonAt,
): Promise<boolean> {
  const running = await store.find("conversations", {
    scope: scopeOf(recipient),
    state: "running",
  });
  return running.some((run) => run.kind === "background" && run.job.timerId === timerId);
}

/** Returns the timer's new count of skipped times if this one is to be skipped, else undefined. */
export async function skipIfRunning(
  ctx: Context,
  { id, at, data }: Timer<"routine" | "schedule">,
  recipient: PersonAt,
): Promise<Skipped | undefined> {
  if (!(await isStillRunning(ctx, id, recipient))) return undefined;
  ctx.log.warn({ timer: id }, "Skipped a due time, because the job's last run is still going");
  return { count: (data.skipped?.count ?? 0) + 1, lastAt: at };
}

/** The end of a job's line in a list. */
export function describeSkipped(ctx: Context, skipped: Skipped | undefined): string {
  if (!skipped) return "";
  const times = skipped.count === 1 ? "once" : `${skipped.count} times`;
  const last = localStamp(skipped.lastAt, ctx.config().timezone);
  return ` (skipped ${times}, last on ${last}, while the run before was still going)`;
}
