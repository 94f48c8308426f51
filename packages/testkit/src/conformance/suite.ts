import { type ChannelPlugin, createHost } from "@forkline/sdk";
import type { AsyncDriverFactory } from "../driver.ts";
import { testAccount } from "./account.ts";
import { type Check, CheckFailure, DriverLacks, ensure, NotApplicable, show } from "./check.ts";
import { changes } from "./checks/changes.ts";
import { connecting, reconnecting } from "./checks/connection.ts";
import { editing } from "./checks/editing.ts";
import { extras } from "./checks/extras.ts";
import { failures } from "./checks/failures.ts";
import { history } from "./checks/history.ts";
import { host } from "./checks/host.ts";
import { invitations } from "./checks/invitations.ts";
import { reactions } from "./checks/reactions.ts";
import { receiving } from "./checks/receiving.ts";
import { rendering } from "./checks/rendering.ts";
import { requests } from "./checks/requests.ts";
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
  ...requests,
  ...host,
  ...threading,
  ...editing,
  ...changes,
  ...reactions,
  ...uploads,
  ...failures,
  ...history,
  ...invitations,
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
  /** Serves `host.import`. Default: `import()`, which finds packages and absolute paths. */
  importModule?(specifier: string): Promise<unknown>;
}

/** A check that is bound to a plugin. */
export interface PluginCheck {
  name: string;
  /** Never rejects. */
  run(): Promise<CheckResult>;
}

async function runCheck(
  { name, fix, run }: Check,
  plugin: ChannelPlugin,
  createDriver: AsyncDriverFactory,
  { timeoutMs = 5000, importModule = (specifier) => import(specifier) }: SuiteOptions,
): Promise<CheckResult> {
  const deadline = new Deadline(timeoutMs);
  try {
    const driver = await deadline.step("Making the driver", createDriver);
    try {
      for (const method of ["say", "messages"] as const) {
        ensure(typeof driver?.[method] === "function", `The driver has no ${method} function.`);
      }
      const account = await testAccount(plugin, driver, createHost(importModule), deadline);
      const trial = new Trial({ account, driver, deadline });
      await trial
        .open()
        .then(() => run(trial))
        .finally(() => trial.end());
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
  options: SuiteOptions = {},
): PluginCheck[] {
  let blocker: string | undefined;
  return CHECKS.map((check) => ({
    name: check.name,
    async run() {
      if (blocker) return { name: check.name, status: "skipped", message: blocker };
      const result = await runCheck(check, plugin, createDriver, options);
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
