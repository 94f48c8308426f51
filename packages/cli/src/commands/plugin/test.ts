/** `plugin test`. The checks run in a child, which can be ended whatever the plugin does there. */
import { fork } from "node:child_process";
import { once } from "node:events";
import { existsSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import type { CheckResult } from "@forkline/testkit";
import type { Command } from "commander";
import { print } from "../../context.ts";
import { Refusal } from "../../failure.ts";
import type { Progress, Request } from "./checks.ts";

interface Options {
  driver?: string;
  timeout: number;
  json?: boolean;
}

/** Added to one step's time limit, so that a slow step is reported as slow and not as blocked. */
const GRACE_MS = 3000;

/** Returns the driver's file, or the path at which it should be. */
function findDriver(plugin: string, given: string | undefined): string {
  if (given) return resolve(given);
  const folder = statSync(plugin).isDirectory() ? plugin : dirname(plugin);
  const [js, mjs] = [join(folder, "test", "driver.js"), join(folder, "test", "driver.mjs")];
  return !existsSync(js) && existsSync(mjs) ? mjs : js;
}

/** Without a driver the child only loads the plugin, so that one run names all that is missing. */
async function refuseWithoutDriver(request: Request): Promise<never> {
  const lines: string[] = [];
  await runInChild({ ...request, loadOnly: true }, ({ message = "" }) => lines.push(message));
  lines.push(
    `There is no driver at ${request.driver}. It plays the people in the chat; \`forkline plugin new\` writes one to copy, and --driver names another file.`,
  );
  throw new Refusal(lines.join("\n"));
}

async function runInChild(request: Request, report: (result: CheckResult) => void): Promise<void> {
  // What the plugin prints goes to stderr, and leaves the report alone.
  const child = fork(process.argv[1] ?? "", ["plugin", "run-checks", JSON.stringify(request)], {
    stdio: ["ignore", 2, 2, "ipc"],
  });
  let state: Progress = {};
  let watchdog: NodeJS.Timeout | undefined;
  child.on("message", (progress: Progress) => {
    state = { ...state, ...progress };
    if (progress.result) report(progress.result);
    clearTimeout(watchdog);
    watchdog = setTimeout(() => child.kill("SIGKILL"), request.timeoutMs + GRACE_MS);
  });
  const [status, signal] = await once(child, "close");
  clearTimeout(watchdog);
  if (state.done) return;
  report({
    name: state.doing ?? "the suite starts",
    status: "failed",
    ...(child.killed
      ? {
          message: "The plugin or its driver blocked the process, so no later check ran.",
          fix: "Look for a loop that never awaits, or a synchronous call that waits.",
        }
      : {
          message: `The process ended (${signal ?? `status ${status}`}), so no later check ran.`,
          fix: "Never call process.exit in a plugin. Throw a SetupError to stop its account.",
        }),
  });
}

function linesOf({ name, status, message, fix }: CheckResult): string[] {
  if (status === "passed") return [`ok    ${name}`];
  if (status === "skipped") return [`skip  ${name}: ${message}`];
  return status === "failed" ? [`FAIL  ${name}`, `      ${message}`, `      Fix: ${fix}`] : [];
}

export async function testPlugin(path: string, options: Options, command: Command): Promise<void> {
  const plugin = resolve(path);
  if (!existsSync(plugin)) {
    throw new Refusal(`${plugin} does not exist. To make it, run: forkline plugin new ${path}`);
  }
  const request = {
    plugin,
    driver: findDriver(plugin, options.driver),
    timeoutMs: options.timeout,
  };
  if (!existsSync(request.driver)) await refuseWithoutDriver(request);
  const checks: CheckResult[] = [];
  await runInChild(request, (result) => {
    checks.push(result);
    const lines = linesOf(result);
    if (!options.json && lines.length > 0) print(command, undefined, lines);
  });

  const [passed, failed, skipped, notApplicable] = [
    "passed",
    "failed",
    "skipped",
    "not-applicable",
  ].map((status) => checks.filter((check) => check.status === status).length);
  print(command, { ok: failed === 0, passed, failed, skipped, notApplicable, checks }, [
    "",
    `${passed} passed, ${failed} failed, ${skipped} skipped, ${notApplicable} for capabilities that the plugin does not have`,
  ]);
  if (failed) process.exitCode = 1;
}
