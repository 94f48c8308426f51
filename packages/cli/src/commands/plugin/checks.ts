/** The side of `plugin test` that runs the plugin's code, in a process of its own. */

import { dirname } from "node:path";
import { pathToFileURL } from "node:url";
import { hostIn, importFrom, loadPlugin } from "@forkline/gateway";
import { reasonOf } from "@forkline/sdk";
import { type CheckResult, conformanceChecks, type DriverFactory } from "@forkline/testkit";

export interface Request {
  plugin: string;
  driver: string;
  timeoutMs: number;
  /** Load the plugin, and run no check. */
  loadOnly?: boolean;
}

/** A message from this process to its parent. An empty one is a heartbeat. */
export interface Progress {
  /** The name of the check that is running. */
  doing?: string;
  result?: CheckResult;
  done?: boolean;
}

const HEARTBEAT_MS = 200;

const tell = (progress: Progress): Promise<unknown> =>
  new Promise((resolve) => process.send?.(progress, resolve));

/** Runs a loading step. If that fails, reports the failure and returns undefined. */
async function load<T>(name: string, fix: string, work: () => Promise<T>): Promise<T | undefined> {
  await tell({ doing: name });
  try {
    return await work();
  } catch (error) {
    await tell({ result: { name, status: "failed", message: reasonOf(error), fix } });
    return undefined;
  }
}

async function importDriver({ driver, timeoutMs }: Request): Promise<DriverFactory> {
  const late = new Promise<never>((_, reject) => {
    setTimeout(reject, timeoutMs, new Error(`${driver} did not load within ${timeoutMs} ms.`));
  });
  const module = await Promise.race([
    importFrom(pathToFileURL(driver).href, dirname(driver)),
    late,
  ]);
  const { default: createDriver } = module as { default?: unknown };
  if (typeof createDriver === "function") return createDriver as DriverFactory;
  throw new Error(`The default export of ${driver} is no function.`);
}

export async function runChecks(request: Request): Promise<void> {
  setInterval(tell, HEARTBEAT_MS, {});
  process.on("disconnect", () => process.exit());
  const strays: unknown[] = [];
  process.on("unhandledRejection", (error) => strays.push(error));
  process.on("uncaughtException", (error) => strays.push(error));

  const plugin = await load("the plugin loads", "Fix what the message names.", () =>
    loadPlugin(request.plugin, process.cwd()),
  );
  if (request.loadOnly) return void (await tell({ done: true }));
  const fix = "Export a function that gives { say, messages }, as the default.";
  const createDriver = plugin && (await load("the driver loads", fix, () => importDriver(request)));
  const options = { ...request, importModule: hostIn(dirname(request.driver)).import };
  const checks = plugin && createDriver ? conformanceChecks(plugin, createDriver, options) : [];
  for (const { name, run } of checks) {
    await tell({ doing: name });
    const result = await run();
    const errors = strays.splice(0);
    const stray: CheckResult = {
      name,
      status: "failed",
      message: `An error was not handled: ${reasonOf(errors[0])}`,
      fix: "Await or catch every promise, listener.message() too, and handle each socket's errors.",
    };
    await tell({ result: errors.length > 0 && result.status !== "failed" ? stray : result });
  }
  await tell({ done: true });
}
