/** Keeps one account connected, for as long as the engine runs. */
import { type Channel, type Listener, reasonOf, SetupError } from "@forkline/sdk";
import type { AccountHealth, ChannelRuntime } from "../kernel/context.ts";
import { commandMenu } from "../kernel/feature.ts";
import { sleepOn } from "../ports/clock.ts";
import { accountKey } from "../records/route.ts";
import { MINUTE } from "../support/time.ts";
import { backOff, waitAtMost, withTimeout } from "../support/wait.ts";
import { capabilitiesOf, type LiveAccount } from "./accounts.ts";
import { CALL_TIMEOUT, tryChannel } from "./calls.ts";
import { fenced } from "./standby.ts";

/** The members of a `Listener` that take events. */
export type EventSink = Omit<Listener, "signal" | "alive">;

/** A connection that lasted this long was a good one, and the back-off starts over. */
const STABLE_AFTER = MINUTE;
/** The longest wait between attempts. It is long because platforms ration log-ins. */
const LONGEST_WAIT = 2 * MINUTE;
/** With this growth, a reconnect comes at most 50% later than the outage's end. */
const BACK_OFF_GROWTH = 1.5;
const CLOSING_TIME = 2000;

/** Runs one connection until it fails, falls silent or the engine stops. Always rejects. */
async function listenOnce(
  stopping: AbortSignal,
  api: Channel,
  silenceMs: number | undefined,
  sink: EventSink,
): Promise<void> {
  const connection = new AbortController();
  const { signal } = connection;
  const close = (): void => connection.abort(new Error("The gateway is stopping"));
  const silent = (): void => connection.abort(new Error("The connection fell silent"));
  const watchdog = silenceMs ? setTimeout(silent, silenceMs) : undefined;
  const aborted = new Promise((resolve) => signal.addEventListener("abort", resolve));
  stopping.addEventListener("abort", close);
  const listening = (async () =>
    api.listen({
      ...sink,
      signal,
      alive: () => void watchdog?.refresh(),
      connected() {
        watchdog?.refresh();
        if (!signal.aborted) sink.connected();
      },
    }))();
  try {
    await Promise.race([listening, aborted]);
    throw signal.reason ?? new Error("The connection closed");
  } finally {
    clearTimeout(watchdog);
    stopping.removeEventListener("abort", close);
    connection.abort();
    await waitAtMost(CLOSING_TIME, () => listening);
  }
}

function registerCommands(runtime: ChannelRuntime, account: LiveAccount): void {
  const menu = commandMenu(runtime);
  tryChannel(runtime, account, (api) => api.registerCommands?.(menu)).catch(() => {});
}

/** Resolves when `stopping` has aborted, or the account has met a `SetupError`. */
export async function supervise(
  runtime: ChannelRuntime,
  account: LiveAccount,
  stopping: AbortSignal,
  sink: EventSink,
): Promise<void> {
  const { log, events, clock, lease } = runtime;
  const key = accountKey(account);
  const setHealth = (state: AccountHealth["state"], detail?: string): void => {
    const since = account.health.state === state ? account.health.since : clock.now();
    account.isOpening = false;
    account.health = { state, detail: detail && runtime.redact(detail), since };
    events.emit("accountChanged", { accountKey: key });
  };
  let hasConnected = false;
  const connected = (): void => {
    if (account.health.state !== "up") log.info({ account: key }, "Connected");
    setHealth("up");
    sink.connected();
    if (!hasConnected) registerCommands(runtime, account);
    hasConnected = true;
  };

  for (let failures = 1; account.open && !stopping.aborted; failures++) {
    try {
      if (!account.api) {
        const open = account.open.bind(account, lease);
        account.api = fenced(await withTimeout(CALL_TIMEOUT, stopping, open), lease);
        account.isOpening = false;
        account.can = capabilitiesOf(account.plugin, account.api);
        events.emit("accountOpened", { accountKey: key });
        events.emit("accountChanged", { accountKey: key });
      }
      const { silenceMs } = account.plugin.limits;
      await listenOnce(stopping, account.api, silenceMs, { ...sink, connected });
    } catch (error) {
      if (stopping.aborted) break;
      if (SetupError.is(error)) {
        log.error({ account: key }, `Stopped. ${error.message}`);
        return setHealth("stopped", error.message);
      }
      const { state, since } = account.health;
      if (state === "up" && clock.now() - since > STABLE_AFTER) failures = 1;
      const wait = backOff(failures, 250, LONGEST_WAIT, BACK_OFF_GROWTH);
      setHealth("degraded", reasonOf(error));
      log.warn({ account: key, error, retryInMs: Math.round(wait) }, "Not connected");
      await sleepOn(clock, wait, stopping);
    }
  }
  if (lease?.lost?.aborted) setHealth("degraded", "Waiting for the database.");
  else setHealth("stopped");
}
