/** What ends a command that keeps running: a signal, or an error that nothing handled. */
import type { Log } from "@forkline/gateway";

/** How long a clean stop may take after a fatal error, which may have broken the stopping too. */
const FATAL_STOP_MS = 15_000;

/** The kinds of error that mean a bug or a failed database. A plain `Error` may be a cancellation. */
const SERIOUS = /^(Type|Range|Reference|Sqlite|Store)Error$/;

/** The folder of the build. This module is either in it or in its `chunks/`. */
const BUILD = new URL(".", import.meta.url).href.replace(/chunks\/$/, "");

/** Resolves at the first SIGINT or SIGTERM. Later ones are ignored, since stopping takes seconds at most. */
export function stopRequested(): Promise<void> {
  return new Promise((resolve) => {
    for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => resolve());
  });
}

/** True for a serious error whose stack names Forkline's files, and no plugin, module or library. */
function isOwnFailure(error: unknown): boolean {
  if (!(error instanceof Error) || !SERIOUS.test(error.name)) return false;
  const frames = error.stack?.match(/^ +at .*:\d+:\d+\)?$/gm) ?? [];
  const inFiles = frames.filter((frame) => !/[ (]node:/.test(frame));
  return inFiles.length > 0 && inFiles.every((frame) => frame.includes(BUILD));
}

/**
 * Logs every error that nothing handled, and resolves at the first after which state in memory may
 * be wrong. The caller must then stop, or with `exit` the process is ended for it. An uncaught exception is
 * always fatal, because it cut short whatever code was running. A plugin's or module's rejected
 * promise is not, because no code of Forkline's was waiting for it.
 */
export function fatalError(log: Log, { exit = true } = {}): Promise<void> {
  return new Promise((resolve) => {
    const fail = (error: unknown): void => {
      const stack = error instanceof Error ? error.stack : undefined;
      log.error({ error, stack }, "Stopping after an error that was not handled");
      process.exitCode = 1;
      if (exit) setTimeout(() => process.exit(1), FATAL_STOP_MS);
      resolve();
    };
    process.on("uncaughtException", fail).on("unhandledRejection", (error) => {
      if (isOwnFailure(error)) fail(error);
      else log.error({ error }, "An error was not handled where it arose");
    });
  });
}
