/** `/jobs`: what runs, or will run, for this person or this group, and for nobody else. */
import { titleOf } from "../conversations/create.ts";
import type { Core } from "../core.ts";
import type { Command } from "../feature.ts";
import { scopeOf } from "../records/route.ts";
import { duration, localStamp } from "../support/time.ts";
import { own } from "../threading/mode.ts";
import { recipientOf } from "./recipient.ts";
import { routineTimers } from "./routines.ts";
import { describe, scheduledIn } from "./schedule.ts";

async function routinesFor(core: Core, scope: string): Promise<string[]> {
  const { routines, timezone } = core.config();
  const lines: string[] = [];
  for (const { at, data } of await routineTimers(core)) {
    const routine = own(routines, data.name);
    const recipient = routine && (await recipientOf(core, routine.to));
    if (!recipient || scopeOf(recipient) !== scope) continue;
    lines.push(`Routine ${data.name}: ${localStamp(at, timezone)}, repeating (${data.cron})`);
  }
  return lines;
}

export const jobsCommand: Command = {
  name: "jobs",
  description: "List running and scheduled jobs",
  async run(core, { route }) {
    const scope = scopeOf(route);
    const running = await core.store.find("conversations", { scope, state: "running" });
    const lines = [
      ...running.map(
        (job) => `Running for ${duration(core.clock.now() - job.at)}: ${titleOf(job)}`,
      ),
      ...(await scheduledIn(core, scope)).map((timer) => describe(core, timer)),
      ...(await routinesFor(core, scope)),
    ];
    return { say: lines.join("\n") || "No jobs. Start one with /bg, or ask me for a reminder." };
  },
};
