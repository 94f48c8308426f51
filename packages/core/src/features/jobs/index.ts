/** Jobs: turns that run in the background, from `/bg`, a reminder, a routine or a webhook. */
import type { Feature } from "../../kernel/feature.ts";
import { removeOlder } from "../../ports/changes.ts";
import { DAY } from "../../support/time.ts";
import { bgCommand } from "./bg-command.ts";
import { cancelJob, runJobNow } from "./console-actions.ts";
import { permitJobFiles } from "./files.ts";
import { finishJob, owesResult } from "./finish.ts";
import { jobsCommand, plannedJobs } from "./list.ts";
import { retryJob } from "./outage.ts";
import { pingTool } from "./ping.ts";
import { pingQuestion } from "./post.ts";
import { runRoutine, startConfiguredJob, syncRoutines } from "./routines.ts";
import { runScheduled, scheduleTool, syncScheduled } from "./schedule.ts";

export const jobs: Feature = {
  name: "jobs",
  commands: [bgCommand, jobsCommand],
  tools: [pingTool, scheduleTool],
  questions: { ping: pingQuestion },
  timers: { routine: runRoutine, schedule: runScheduled },
  configure: async (ctx) => [...(await syncRoutines(ctx)), ...(await syncScheduled(ctx))],
  startJob: startConfiguredJob,
  plannedJobs,
  runJobNow,
  cancelJob,
  permitFiles: permitJobFiles,
  whenNoModel: retryJob,
  endOfTurn: finishJob,
  turnOptions(ctx, conversation) {
    if (conversation.kind !== "background") return {};
    return {
      // The prompt is another person's, who must gain neither the recipient's rights nor their data.
      whyNoTools: conversation.job.from && "no tool runs in a reminder from another person",
      showsAnswers: false,
      showsStatus: false,
      mayStaySilent: true,
      expectsText: owesResult,
      isBackground: true,
      whyCannotAsk: "a background job has nobody to ask",
      timeLimit: ctx.config().forks.backgroundTimeout,
    };
  },
  /** A ping's question never closes, so it goes a week after its reply window. */
  prune: (ctx) => [
    removeOlder(
      "questions",
      { kind: "ping" },
      ctx.now() - 7 * DAY - ctx.config().forks.replyWindow,
    ),
  ],
};
