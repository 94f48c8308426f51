/** Jobs that the config names: routines, which run on a cron line, and webhooks. */

import { routeFor } from "../../channels/places.ts";
import type { Context, DecisionContext } from "../../kernel/context.ts";
import type { Change } from "../../kernel/events.ts";
import type { TimerHandler } from "../../kernel/feature.ts";
import { setTimer, timersOfKind } from "../../kernel/work.ts";
import { remove } from "../../ports/changes.ts";
import type { Config, JobConfig } from "../../ports/config.ts";
import type { Route } from "../../records/route.ts";
import type { Timer } from "../../records/waiting.ts";
import { recipientOf } from "../../routing/recipient.ts";
import { ownValue } from "../../support/objects.ts";
import { isSetTooLate, nextRun } from "./cron.ts";
import { recordNotRun } from "./not-run.ts";
import { type Skipped, skipIfRunning } from "./overlap.ts";
import { startJob } from "./start.ts";
import { zoneOf } from "./time-zone.ts";

declare module "../../records/waiting.ts" {
  interface TimerKinds {
    routine: { name: string; cron: string; timezone: string; skipped?: Skipped };
  }
}

export const noChatFor = ({ to }: JobConfig): string =>
  `Its "to", ${to}, names no chat on a running channel, or a person who has no access.`;

const UNKNOWN_ROUTINE_WAIT_MS = 2000;

export async function routeOfJob(
  ctx: DecisionContext,
  name: string,
  { to, assistant }: JobConfig,
): Promise<Route | undefined> {
  const recipient = await recipientOf(ctx, to, assistant);
  if (recipient) return routeFor(ctx, recipient);
  ctx.log.error(
    { job: name, to },
    "A job did not run: its `to` names no chat on a running channel",
  );
  return undefined;
}

/** Returns no changes if `to` leads to no chat. */
export async function startConfiguredJob(
  ctx: DecisionContext,
  name: string,
  job: JobConfig & { id?: string },
): Promise<Change[]> {
  const route = await routeOfJob(ctx, name, job);
  return route ? startJob(ctx, { ...job, name, route }) : [];
}

type Routine = Config["routines"][string];

function setRoutineTimer(
  ctx: Context,
  name: string,
  routine: Routine,
  skipped?: Skipped,
): Change[] {
  const { cron } = routine;
  const timezone = zoneOf(ctx.config(), routine);
  const at = nextRun(cron, timezone, ctx.now());
  const data = { name, cron, timezone, skipped };
  return at ? setTimer({ id: `routine ${name}`, kind: "routine", data, at }) : [];
}

/** A routine whose line has not changed keeps its timer, and so a run that it missed. */
export async function syncRoutines(ctx: Context): Promise<Change[]> {
  const { routines } = ctx.config();
  const timers = await timersOfKind(ctx, "routine");
  const isCurrent = ({ at, data }: Timer<"routine">): boolean =>
    ownValue(routines, data.name)?.cron === data.cron &&
    data.timezone === zoneOf(ctx.config(), routines[data.name] ?? {}) &&
    !isSetTooLate(at, data.cron, data.timezone, ctx.now());
  const kept = new Set(timers.filter(isCurrent).map(({ data }) => data.name));
  return [
    ...timers.filter((timer) => !isCurrent(timer)).map(({ id }) => remove("timers", id)),
    ...Object.entries(routines)
      .filter(([name]) => !kept.has(name))
      .flatMap(([name, routine]) => setRoutineTimer(ctx, name, routine)),
  ];
}

export const runRoutine: TimerHandler<"routine"> = async (ctx, timer) => {
  const { name } = timer.data;
  const routine = ownValue(ctx.config().routines, name);
  // A timer outlives its routine only if another gateway has a newer config, and is left for that one.
  if (!routine) return setTimer({ ...timer, at: ctx.now() + UNKNOWN_ROUTINE_WAIT_MS });
  const route = await routeOfJob(ctx, name, routine);
  if (!route) {
    const notRun = recordNotRun(ctx, timer, name, noChatFor(routine));
    return [notRun, ...setRoutineTimer(ctx, name, routine)];
  }
  const skipped = await skipIfRunning(ctx, timer, route);
  const run = { ...routine, name, dueAt: timer.at, timerId: timer.id };
  const started = skipped ? [] : await startJob(ctx, { ...run, route });
  return [...started, ...setRoutineTimer(ctx, name, routine, skipped)];
};
