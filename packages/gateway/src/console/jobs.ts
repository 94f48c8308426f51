/** The jobs that will run, and how the latest runs have ended. */
import {
  askFeatures,
  type Context,
  type Conversation,
  type Job,
  oneLine,
  type PlannedJob,
} from "@forkline/core";
import { deliveryOfTurn } from "./deliveries.ts";
import { EXCERPT } from "./lists.ts";
import { nameOfPlace } from "./names.ts";
import type { JobsView, PlannedView, RunView } from "./page-views.ts";
import { conversationView } from "./transcript.ts";

const MOST_PLANNED = 200;
const RUNS_PAGE = 30;
/** How many runs back the health check looks for each routine's latest. */
const RECENT_RUNS = 200;

const NO_MODEL = "No model could be reached. The job tries again for up to an hour.";

const isJob = (conversation: Conversation): conversation is Job =>
  conversation.kind === "background";

async function latestRuns({ store }: Context, limit: number, before?: string): Promise<Job[]> {
  const options = { newestFirst: true, limit, before };
  return (await store.find("conversations", { kind: "background" }, options)).filter(isJob);
}

async function statusOfRun(ctx: Context, run: Job): Promise<Pick<RunView, "status" | "problem">> {
  const { state, problem, head } = run;
  if (state === "running") {
    const isWaiting = run.job.retriesUntil !== undefined;
    return isWaiting ? { status: "waiting-for-model", problem: NO_MODEL } : { status: "working" };
  }
  if (run.stopped) return { status: "stopped" };
  if (state === "failed") return { status: problem && !head ? "not-run" : "failed", problem };
  const last = head ? await ctx.store.get("entries", head) : undefined;
  return last ? deliveryOfTurn(ctx, last.turnId) : { status: "nothing-sent" };
}

const runView = async (ctx: Context, run: Job): Promise<RunView> => ({
  ...conversationView(run),
  at: run.at,
  ...(await statusOfRun(ctx, run)),
});

const plannedView = async (
  ctx: Context,
  { recipient, ...job }: PlannedJob,
): Promise<PlannedView> => ({
  ...job,
  prompt: oneLine(job.prompt, EXCERPT),
  toName: recipient ? await nameOfPlace(ctx, recipient, recipient.person.name) : job.to,
});

async function soonestJobs(ctx: Context, limit: number): Promise<PlannedJob[]> {
  const planned = await askFeatures(ctx, (feature) => feature.plannedJobs?.(ctx, limit));
  return planned.sort((a, b) => a.at - b.at);
}

/** `offset` and `limit` count planned jobs, and `before` is the id of a run that was listed. */
export async function jobsView(
  ctx: Context,
  {
    offset = 0,
    limit = MOST_PLANNED,
    before,
  }: { offset?: number; limit?: number; before?: string },
): Promise<JobsView> {
  const end = offset + limit;
  const planned = await soonestJobs(ctx, end + 1);
  const runs = await latestRuns(ctx, RUNS_PAGE + 1, before);
  return {
    planned: await Promise.all(planned.slice(offset, end).map((job) => plannedView(ctx, job))),
    nextOffset: planned.length > end ? end : undefined,
    runs: await Promise.all(runs.slice(0, RUNS_PAGE).map((run) => runView(ctx, run))),
    moreRuns: runs.length > RUNS_PAGE,
  };
}

/** A line for each planned job that has been put off, or whose latest run went wrong. */
export async function failingJobs(ctx: Context): Promise<string[]> {
  const runs = await latestRuns(ctx, RECENT_RUNS);
  const lines: string[] = [];
  for (const { id, name, prompt, failure } of await soonestJobs(ctx, MOST_PLANNED)) {
    const run = runs.find(
      ({ job, state }) => job.timerId === id && (state !== "running" || job.retriesUntil),
    );
    const problem = failure ?? (run && (await statusOfRun(ctx, run)).problem);
    if (problem) lines.push(`${name ?? oneLine(prompt, 50)}: ${problem}`);
  }
  return lines;
}
