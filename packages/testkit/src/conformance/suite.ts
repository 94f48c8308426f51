import { type ChannelPlugin, memoryStorage } from "@forkline/sdk";
import type { AsyncDriver, AsyncDriverFactory } from "../driver.ts";
import { silentLog } from "../silent-log.ts";
import { type Check, CheckFailure, DriverLacks, ensure, NotApplicable, show } from "./check.ts";
import { changes } from "./checks/changes.ts";
import { connecting, reconnecting } from "./checks/connection.ts";
import { editing } from "./checks/editing.ts";
import { extras } from "./checks/extras.ts";
import { failures } from "./checks/failures.ts";
import { history } from "./checks/history.ts";
import { reactions } from "./checks/reactions.ts";
import { receiving } from "./checks/receiving.ts";
import { rendering } from "./checks/rendering.ts";
import { sending } from "./checks/sending.ts";
import { threading } from "./checks/threading.ts";
import { uploads } from "./checks/uploads.ts";
import { Deadline } from "./deadline.ts";
import { Trial } from "./trial.ts";

const CHECKS: Check[] = [
  ...connecting,
  ...rendering,
  ...receiving,
  ...sending,
  ...reconnecting,
  ...threading,
  ...editing,
  ...changes,
  ...reactions,
  ...uploads,
  ...failures,
  ...history,
  ...extras,
];

/** The outcome of one check. */
export interface CheckResult {
  name: string;
  /** `not-applicable`: the plugin lacks the capability. `skipped`: it could not be tried. */
  status: "passed" | "failed" | "skipped" | "not-applicable";
  /** What happened, unless it passed. */
  message?: string;
  /** What to do about a failure. */
  fix?: string;
}

/** How the suite runs. */
export interface SuiteOptions {
  /** How long any one step may take. Default: 5000. */
  timeoutMs?: number;
}

/** A check that is bound to a plugin. */
export interface PluginCheck {
  name: string;
  /** Never rejects. */
  run(): Promise<CheckResult>;
}

/** The driver's settings over the plugin's defaults, as the config loader would give them. */
function settingsFor(plugin: ChannelPlugin, driver: AsyncDriver): never {
  const settings = Object.entries(plugin.settings ?? {}).map(([key, setting]) => {
    const value = driver.settings?.[key] ?? setting.default;
    ensure(value !== undefined || !setting.required, `The driver's settings have no ${key}.`);
    return [key, value];
  });
  return Object.fromEntries(settings) as never;
}

async function openTrial(
  plugin: ChannelPlugin,
  driver: AsyncDriver,
  deadline: Deadline,
): Promise<Trial> {
  for (const method of ["say", "messages"] as const) {
    ensure(typeof driver?.[method] === "function", `The driver has no ${method} function.`);
  }
  const context = {
    accountId: "default",
    settings: settingsFor(plugin, driver),
    log: silentLog,
    storage: memoryStorage({ isDurable: true }),
  };
  const channel = await deadline.step("open", () => plugin.open(context));
  for (const method of ["listen", "send"] as const) {
    ensure(typeof channel?.[method] === "function", `What open gave has no ${method} function.`);
  }
  await deadline.step("The driver's attach", () => driver.attach?.(channel));
  return new Trial({ plugin, channel, driver, deadline });
}

async function runCheck(
  { name, fix, run }: Check,
  plugin: ChannelPlugin,
  createDriver: AsyncDriverFactory,
  deadline: Deadline,
): Promise<CheckResult> {
  try {
    const driver = await deadline.step("Making the driver", createDriver);
    try {
      const trial = await openTrial(plugin, driver, deadline);
      await run(trial).finally(() => trial.end());
    } finally {
      await deadline.step("The driver's close", () => driver?.close?.());
    }
    return { name, status: "passed" };
  } catch (error) {
    if (error instanceof DriverLacks) return { name, status: "skipped", message: error.message };
    if (error instanceof NotApplicable) {
      return { name, status: "not-applicable", message: error.message };
    }
    const message = error instanceof CheckFailure ? error.message : show(error);
    return { name, status: "failed", message, fix };
  }
}

/**
 * The conformance suite for one plugin, to be run in order. Once a check has failed that all the
 * later ones rest on, those are skipped.
 */
export function conformanceChecks(
  plugin: ChannelPlugin,
  createDriver: AsyncDriverFactory,
  { timeoutMs = 5000 }: SuiteOptions = {},
): PluginCheck[] {
  let blocker: string | undefined;
  return CHECKS.map((check) => ({
    name: check.name,
    async run() {
      if (blocker) return { name: check.name, status: "skipped", message: blocker };
      const result = await runCheck(check, plugin, createDriver, new Deadline(timeoutMs));
      if (check.blocksLaterChecks && result.status === "failed")
        blocker = `"${check.name}" must pass first.`;
      return result;
    },
  }));
}

/** Runs the whole suite. */
export async function checkPlugin(
  plugin: ChannelPlugin,
  createDriver: AsyncDriverFactory,
  options?: SuiteOptions,
): Promise<CheckResult[]> {
  const results: CheckResult[] = [];
  for (const { run } of conformanceChecks(plugin, createDriver, options)) results.push(await run());
  return results;
}

/** The part of vitest's `test`, or of `node:test`'s, that the suite uses. */
export type TestFunction = (
  name: string,
  body: (context: { skip(note?: string): void }) => Promise<void>,
) => unknown;

/**
 * Registers each check as a test.
 *
 * @example testConformance(test, plugin, createDriver);
 */
export function testConformance(
  test: TestFunction,
  plugin: ChannelPlugin,
  createDriver: AsyncDriverFactory,
  options?: SuiteOptions,
): void {
  for (const { name, run } of conformanceChecks(plugin, createDriver, options)) {
    test(name, async (context) => {
      const { status, message, fix } = await run();
      if (status === "failed") throw new Error(`${message}\nFix: ${fix}`);
      if (status !== "passed") context.skip(message);
    });
  }
}
