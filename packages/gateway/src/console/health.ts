/** Everything that is wrong now. `/healthz` reports the part of it that a monitor should act on. */
import { type Context, describeGateways, pendingPairings } from "@forkline/core";
import { reasonOf } from "@forkline/sdk";
import type { Failure } from "../health.ts";
import type { Running } from "../running.ts";
import { retryingParts } from "./deliveries.ts";
import { failingJobs } from "./jobs.ts";
import type { HealthView, ModelView, ProblemView } from "./page-views.ts";

const MOST_DETAILS = 10;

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

function problemsOfModels(models: ModelView[]): ProblemView[] {
  const failing = models.filter(({ reason }) => reason);
  const details = failing.map(({ name, reason }) => `${name}: ${reason}`);
  const answering = models.find(({ isAnswering }) => isAnswering);
  if (answering?.role === "fallback") {
    return problemOf(
      "accounts",
      "error",
      `The model is failing, and the fallback ${answering.name} answers`,
      details,
    );
  }
  if (!answering) return problemOf("accounts", "error", "The model is failing", details);
  return failing.some(({ role }) => role === "assistant")
    ? problemOf("accounts", "error", "An assistant's model is failing", details)
    : problemOf("accounts", "warning", "A fallback model is failing", details);
}

function problemsOfGateway({ health, configStatus, log }: Running): ProblemView[] {
  const failing = health.failing();
  const { problems, restartKeys } = configStatus();
  const reasonsFor = (wanted: Failure["part"]): string[] =>
    failing.flatMap(({ part, reason }) => (part === wanted ? reason : []));
  const rejections = problems.map((problem) => log.redact(problem));
  return [
    ...problemOf("accounts", "error", "The database is failing", reasonsFor("store")),
    ...problemsOfModels(health.models()),
    ...problemOf("accounts", "error", "An account is not connected", reasonsFor("account")),
    ...problemOf(
      "accounts",
      "error",
      "The config was rejected, and the last good one stays in force",
      rejections,
    ),
    ...problemOf("accounts", "warning", "Changed keys wait for a restart", restartKeys),
  ];
}

async function healthOfWork(ctx: Context): Promise<Omit<HealthView, "models">> {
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
  const isEcho = gateway.config().model.provider === "echo";
  const gateways = await describeGateways(gateway.store, [...ctx.accounts.values()]).catch(
    () => [],
  );
  return {
    problems,
    gateways,
    models: isEcho ? [] : gateway.health.models(),
    counts: { ...work.counts, accounts },
  };
}
