/** Keeps one account connected, for as long as the engine runs. */
import { type Channel, type Listener, reasonOf, SetupError } from "@forkline/sdk";
import type { Core, Health, LiveAccount } from "../core.ts";
import { commandsOf } from "../feature.ts";
import { accountKey } from "../records/route.ts";
import { MINUTE } from "../support/time.ts";
import { backOff, sleepUntil, within } from "../support/wait.ts";
import { CALL_TIMEOUT, tryChannel } from "./call.ts";

export interface AccountHooks extends Pick<Listener, "message" | "press" | "connected"> {
  /** The channel can now be sent to. */
  opened(): void;
  /** The first attempt at opening it is over, one way or the other. */
  tried(): void;
}

/** A connection that lasted this long was a good one, and the back-off starts over. */
const STABLE = MINUTE;
/** A connection that keeps dying comes to be tried rarely, since platforms ration log-ins. */
const LONGEST_WAIT = 2 * MINUTE;
/** The account is deaf for at most half as long again as the outage lasted. */
const GROWTH = 1.5;
const CLOSING_TIME = 2000;

/** Runs one connection until it fails, falls silent or the engine stops. */
async function listenOnce(
  stopping: AbortSignal,
  api: Channel,
  silenceMs: number | undefined,
  hooks: Pick<Listener, "message" | "press" | "connected">,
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
      ...hooks,
      signal,
      alive: () => void watchdog?.refresh(),
      connected() {
        watchdog?.refresh();
        if (!signal.aborted) hooks.connected();
      },
    }))();
  try {
    await Promise.race([listening, aborted]);
    throw signal.reason ?? new Error("The connection closed");
  } finally {
    clearTimeout(watchdog);
    stopping.removeEventListener("abort", close);
    connection.abort();
    await within(CLOSING_TIME, undefined, () => listening).catch(() => {});
  }
}

export async function supervise(
  core: Core,
  account: LiveAccount,
  stopping: AbortSignal,
  hooks: AccountHooks,
): Promise<void> {
  const { open } = account;
  const fields = { account: accountKey(account) };
  const report = (state: Health["state"], detail?: string): void => {
    const since = account.health.state === state ? account.health.since : core.clock.now();
    account.health = { state, detail: detail && core.redact(detail), since };
  };
  let registered = false;
  const connected = (): void => {
    if (account.health.state !== "up") core.log.info(fields, "Connected");
    report("up");
    hooks.connected();
    if (registered) return;
    registered = true;
    const menu = commandsOf(core).map(({ name, description, argument }) => ({
      name,
      description,
      argument,
    }));
    tryChannel(core, account, (api) => api.registerCommands?.(menu)).catch(() => {});
  };

  for (let failures = 1; open && !stopping.aborted; failures++) {
    try {
      if (!account.api) {
        account.api = await within(CALL_TIMEOUT, stopping, open).finally(hooks.tried);
        hooks.opened();
      }
      const { message, press } = hooks;
      await listenOnce(stopping, account.api, account.plugin.limits.silenceMs, {
        message,
        press,
        connected,
      });
    } catch (error) {
      if (stopping.aborted) break;
      if (SetupError.is(error)) {
        core.log.error(fields, `Stopped. ${error.message}`);
        return report("stopped", error.message);
      }
      const { state, since } = account.health;
      if (state === "up" && core.clock.now() - since > STABLE) failures = 1;
      const wait = backOff(failures, 250, LONGEST_WAIT, GROWTH);
      report("degraded", reasonOf(error));
      core.log.warn({ ...fields, error, retryInMs: Math.round(wait) }, "Not connected");
      await sleepUntil(core.clock, core.clock.now() + wait, stopping);
    }
  }
  report("stopped");
}
