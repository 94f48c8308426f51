/** `forkline status`: whether a gateway runs, and its accounts, models, backlog and failures. */
import {
  describeGateways,
  formatDuration,
  type GatewayView,
  oneLine,
  remove,
  type Store,
} from "@forkline/core";
import {
  type Backlog,
  backlogOf,
  isGatewayRunning,
  type LiveStatus,
  type LoadedConfig,
  resultOf,
  StoreError,
  storeRequest,
} from "@forkline/gateway";
import type { Command } from "commander";
import { configOf, JSON_OPTION, print, withStore } from "../context.ts";

const ANSWER_WITHIN_MS = 10_000;
const MOST_FAILURES_LISTED = 5;

interface Status extends Omit<Partial<LiveStatus>, "models" | "failing"> {
  running: boolean;
  /** True if a gateway runs, and no account, model or store of it is failing. */
  ok: boolean;
  /** On PostgreSQL: all gateways that share the database. One of them has given the rest. */
  gateways?: GatewayView[];
  models: { name: string; state: string; reason?: string }[];
  failing: { part: string; reason: string }[];
  backlog: Backlog;
  failedDeliveries: { count: number; latest: { at: number; place: string; reason: string }[] };
}

/** Returns the reason if the gateway does not answer. */
async function askGateway(store: Store): Promise<LiveStatus | string> {
  const deadline = performance.now() + ANSWER_WITHIN_MS;
  try {
    const request = await storeRequest(store, "status", {});
    const live = await resultOf(store, request, () => performance.now() < deadline);
    if (live) return live;
    await store.commit([remove("effects", request.id)]);
    return `The gateway has not answered within ${ANSWER_WITHIN_MS / 1000} s. See its log.`;
  } catch (error) {
    if (error instanceof StoreError) return error.message;
    throw error;
  }
}

function whileStopped({ accounts, core, model }: LoadedConfig): Status {
  const { id, fallback = [] } = core.model;
  const isEcho = model.provider === "echo" && !id.includes("/");
  return {
    running: false,
    ok: false,
    accounts: accounts.map(({ channel, id }) => ({
      account: `${channel}/${id}`,
      state: "stopped",
      since: 0,
    })),
    models: [isEcho ? "echo" : id, ...fallback].map((name) => ({ name, state: "unknown" })),
    failing: [],
    backlog: { inbox: 0, queued: 0, turns: 0, outbox: 0 },
    failedDeliveries: { count: 0, latest: [] },
  };
}

async function readStatus(config: LoadedConfig, store: Store): Promise<Status> {
  const running = await isGatewayRunning(config, store);
  const answer = running ? await askGateway(store) : {};
  const live =
    typeof answer === "string"
      ? { accounts: [], failing: [{ part: "gateway", reason: answer }] }
      : answer;
  const where = { state: "failed" } as const;
  const failed = await store.find("parts", where, {
    newestFirst: true,
    limit: MOST_FAILURES_LISTED,
  });
  const status = { ...whileStopped(config), running, ...live };
  return {
    ...status,
    ok: running && status.failing.length === 0,
    gateways: await describeGateways(
      store,
      config.accounts.map(({ channel, id }) => ({ channel, accountId: id })),
    ),
    backlog: await backlogOf(store),
    failedDeliveries: {
      count: await store.count("parts", where),
      latest: failed.map(({ at, placeKey, failure = "" }) => ({
        at,
        place: placeKey,
        reason: failure,
      })),
    },
  };
}

function describe(status: Status): string[] {
  const { running, pid, version, startedAt, url, gateways = [], accounts = [] } = status;
  const { inbox, queued, turns, outbox } = status.backlog;
  const since = (time: number): string => formatDuration(Date.now() - time);
  const section = (title: string, lines: string[]): string[] =>
    lines.length > 0 ? [title, ...lines.map((line) => `  ${oneLine(line, 500)}`)] : [];
  const withReason = (text: string, reason?: string): string =>
    reason ? `${text}: ${reason}` : text;
  const details = startedAt ? ` for ${since(startedAt)} (version ${version}, process ${pid})` : "";
  return [
    running ? `Running${details}${url ? `, at ${url}` : ""}.` : "Not running. Run: forkline start",
    ...section(
      "Gateways:",
      gateways.map(
        (gateway) =>
          `${gateway.name}  for ${since(gateway.since)}  turns: ${gateway.turns}  listens to: ${gateway.accounts.join(", ") || "nothing"}`,
      ),
    ),
    ...section(
      "Accounts:",
      accounts.map(({ account, state, detail }) => withReason(`${account}  ${state}`, detail)),
    ),
    ...section(
      "Models:",
      status.models.map(({ name, state, reason }) => withReason(`${name}  ${state}`, reason)),
    ),
    `Backlog: ${inbox} to take in, ${queued} waiting, ${turns} being answered, ${outbox} to send`,
    `Failed deliveries: ${status.failedDeliveries.count}`,
    ...status.failedDeliveries.latest.map(
      ({ at, place, reason }) => `  ${place}  ${since(at)} ago: ${oneLine(reason, 500)}`,
    ),
    ...section(
      "Failing:",
      status.failing.map(({ reason }) => reason),
    ),
  ];
}

async function showStatus(_options: unknown, command: Command): Promise<void> {
  const config = await configOf(command);
  const status =
    (await withStore(config, (store) => readStatus(config, store))) ?? whileStopped(config);
  print(command, status, describe(status));
  if (!status.ok) process.exitCode = 1;
}

export function addStatus(program: Command): void {
  program
    .command("status")
    .description("show whether a gateway runs, and its accounts, models, backlog and failures")
    .option(...JSON_OPTION)
    .action(showStatus);
}
