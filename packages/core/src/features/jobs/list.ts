/** What runs or will run: for one person or group in `/jobs`, and for the console. */

import { commandHints } from "../../channels/accounts.ts";
import type { Command } from "../../kernel/command.ts";
import type { Context, DecisionContext } from "../../kernel/context.ts";
import type { PlannedJob } from "../../kernel/feature.ts";
import { timersOfKind } from "../../kernel/work.ts";
import { titleOf } from "../../records/conversations.ts";
import { scopeOf } from "../../records/route.ts";
import { recipientOf } from "../../routing/recipient.ts";
import { ownValue } from "../../support/objects.ts";
import { formatDuration } from "../../support/time.ts";
import { leftByOthers } from "./other-assistants.ts";
import { describeRetries } from "./outage.ts";
import { describeSkipped } from "./overlap.ts";
import { describeScheduled } from "./schedule.ts";
import { stampIn, zoneOf } from "./time-zone.ts";

async function describeRoutines(ctx: DecisionContext, scope: string): Promise<string[]> {
  const { routines } = ctx.config();
  const lines: string[] = [];
  for (const { at, data } of await timersOfKind(ctx, "routine")) {
    const routine = ownValue(routines, data.name);
    const recipient = routine && (await recipientOf(ctx, routine.to, routine.assistant));
    if (!recipient || scopeOf(recipient) !== scope) continue;
    lines.push(
      `Routine ${data.name}: ${stampIn(ctx.config(), at, data.timezone)}, repeating (${data.cron})${describeSkipped(ctx, data.skipped)}`,
    );
  }
  return lines;
}

export const jobsCommand: Command = {
  name: "jobs",
  description: "List running and scheduled jobs",
  async run(ctx, { route }) {
    const scope = scopeOf(route);
    const running = await ctx.store.find("conversations", { scope, state: "running" });
    const scheduled = [
      ...(await timersOfKind(ctx, "schedule", { scope })),
      ...(await leftByOthers(ctx, route)),
    ];
    const lines = [
      ...running.map(
        (job) =>
          `Running for ${formatDuration(ctx.now() - job.at)}: ${titleOf(job)}${describeRetries(ctx, job)}`,
      ),
      ...scheduled.map((timer) => describeScheduled(ctx, timer)),
      ...(await describeRoutines(ctx, scope)),
    ];
    const bg = commandHints(ctx, route)("bg");
    return { say: lines.join("\n") || `No jobs. Start one with ${bg}, or ask me for a reminder.` };
  },
};

export async function plannedJobs(ctx: Context, limit: number): Promise<PlannedJob[]> {
  const routines = await timersOfKind(ctx, "routine", { limit });
  const scheduled = await timersOfKind(ctx, "schedule", { limit });
  return [
    ...routines.flatMap(({ id, at, failure, data: { name, cron, timezone, skipped } }) => {
      const routine = ownValue(ctx.config().routines, name);
      if (!routine) return [];
      const { prompt, to } = routine;
      return { id, at, name, cron, timezone, prompt, to, failure, skipped: skipped?.count };
    }),
    ...scheduled.map(({ id, at, failure, data }) => {
      const { prompt, cron, route, to, skipped } = data;
      return {
        id,
        at,
        cron,
        timezone: zoneOf(ctx.config(), data),
        prompt,
        failure,
        recipient: to ? undefined : route,
        to: to ?? `${route.channel}:${route.place.chatId}`,
        skipped: skipped?.count,
      };
    }),
  ];
}
