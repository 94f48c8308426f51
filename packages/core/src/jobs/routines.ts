/** Jobs that the config names: routines, which run on a cron line, and webhooks. */
import type { Core } from "../core.ts";
import type { Feature } from "../feature.ts";
import type { JobConfig } from "../ports/config.ts";
import { type Change, put, remove } from "../ports/store.ts";
import type { Timer } from "../records/work.ts";
import { own } from "../threading/mode.ts";
import { routeFor } from "../threading/route.ts";
import { nextRun } from "./cron.ts";
import { recipientOf } from "./recipient.ts";
import { startJob } from "./start.ts";

export async function routineTimers(core: Core): Promise<Timer<"routine">[]> {
  const timers = await core.store.find("timers", { kind: "routine" }, { by: "at" });
  return timers as Timer<"routine">[];
}

/** Nothing where `to` leads to no chat. */
export async function startConfiguredJob(
  core: Core,
  name: string,
  job: JobConfig,
  dueAt?: number,
): Promise<Change[] | undefined> {
  const recipient = await recipientOf(core, job.to);
  if (!recipient) {
    core.log.error(
      { job: name, to: job.to },
      "A job did not run: its `to` names no chat on a running channel",
    );
    return undefined;
  }
  const route = await routeFor(core, recipient, recipient.person);
  return startJob(core, { ...job, name, dueAt, route });
}

function scheduleRoutine(core: Core, name: string, cron: string): Change[] {
  const { timezone } = core.config();
  const at = nextRun(cron, timezone, core.clock.now());
  const data = { name, cron, timezone };
  return at ? [put("timers", { id: `routine ${name}`, kind: "routine", data, at })] : [];
}

export const routines: Feature = {
  /** A routine whose line has not changed keeps its timer, and so a run that it missed. */
  async configure(core) {
    const { routines: wanted, timezone } = core.config();
    const timers = await routineTimers(core);
    const isCurrent = ({ data }: Timer<"routine">): boolean =>
      own(wanted, data.name)?.cron === data.cron && data.timezone === timezone;
    const kept = new Set(timers.filter(isCurrent).map(({ data }) => data.name));
    return [
      ...timers.filter((timer) => !isCurrent(timer)).map(({ id }) => remove("timers", id)),
      ...Object.entries(wanted)
        .filter(([name]) => !kept.has(name))
        .flatMap(([name, { cron }]) => scheduleRoutine(core, name, cron)),
    ];
  },
  timers: {
    async routine(core, { data: { name }, at }) {
      const routine = own(core.config().routines, name);
      if (!routine) return [];
      const started = await startConfiguredJob(core, name, routine, at);
      return [...(started ?? []), ...scheduleRoutine(core, name, routine.cron)];
    },
  },
};
