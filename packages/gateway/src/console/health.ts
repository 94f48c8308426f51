/** Everything that is wrong now. `/healthz` reports the part of it that a monitor should act on. */
import { type Context, pendingPairings } from "@forkline/core";
import { reasonOf } from "@forkline/sdk";
import type { Failure } from "../health.ts";
import type { Running } from "../running.ts";
import { retryingParts } from "./deliveries.ts";
import { failingJobs } from "./jobs.ts";
import type { HealthView, ProblemView } from "./page-views.ts";

const MOST_DETAILS = 10;

const TITLES: Record<Failure["part"], string> = {
  store: "The database is failing",
  model: "The model is failing",
  account: "An account is not connected",
};

/** Returns no problem if there are no details. */
function problemOf(
  page: ProblemView["page"],
  severity: ProblemView["severity"],
  title: string,
  all: string[],
): ProblemView[] {
  const distinct = [...new Set(all)];
  const more = distinct.length - MOST_DETAILS;
  const details = [...distinct.slice(0, MOST_DETAILS), ...(more > 0 ? [`… and ${more} more`] : [])];
  return all.length > 0 ? [{ page, severity, title, details }] : [];
}

function problemsOfGateway({ health, configStatus, log }: Running): ProblemView[] {
  const failing = health.failing();
  const { problems, restartKeys } = configStatus();
  const reasonsFor = (wanted: string): string[] =>
    failing.flatMap(({ part, reason }) => (part === wanted ? reason : []));
  return [
    ...Object.entries(TITLES).flatMap(([part, title]) =>
      problemOf("accounts", "error", title, reasonsFor(part)),
    ),
    ...problemOf(
      "accounts",
      "error",
      "The config was rejected, and the last good one stays in force",
      problems.map((problem) => log.redact(problem)),
    ),
    ...problemOf("accounts", "warning", "Changed keys wait for a restart", restartKeys),
  ];
}

async function healthOfWork(ctx: Context): Promise<HealthView> {
  const { store } = ctx;
  const retrying = (await retryingParts(ctx)).map(({ failure = "" }) => failure);
  const failed = await store.count("parts", { state: "failed" });
  const [latest] = await store.find("parts", { state: "failed" }, { newestFirst: true, limit: 1 });
  const lost = `${failed.toLocaleString("en")} ${failed === 1 ? "message was" : "messages were"} not delivered`;
  const jobs = await failingJobs(ctx);
  const people = (await pendingPairings(store, ctx.now())).length;
  return {
    problems: [
      ...problemOf("deliveries", "error", "Sends keep failing", retrying),
      ...problemOf("deliveries", "error", lost, latest ? [`The latest: ${latest.failure}`] : []),
      ...problemOf("jobs", "error", "A planned job is failing", jobs),
    ],
    counts: { accounts: 0, jobs: jobs.length, people, deliveries: failed + retrying.length },
  };
}

/** Answers even while the database cannot be read. */
export async function healthView(gateway: Running): Promise<HealthView> {
  const ctx = gateway.engine.context;
  const work = await healthOfWork(ctx).catch((error: unknown) => ({
    problems: problemOf("accounts", "error", "The database cannot be read", [
      ctx.redact(reasonOf(error)),
    ]),
    counts: { jobs: 0, people: 0, deliveries: 0 },
  }));
  const problems = [...problemsOfGateway(gateway), ...work.problems];
  const accounts = problems.filter(({ page }) => page === "accounts").length;
  return { problems, counts: { ...work.counts, accounts } };
}
