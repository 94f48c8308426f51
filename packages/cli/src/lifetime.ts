import type { Log } from "@forkline/gateway";

/** Resolves at the first SIGINT or SIGTERM. Later ones are ignored, since stopping takes seconds at most. */
export function stopRequested(): Promise<void> {
  return new Promise((resolve) => {
    for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => resolve());
  });
}

/** Plugins and modules run in this process. Our own state is in the store, so their stray errors need not end it. */
export function surviveStrayErrors(log: Log): void {
  const report = (error: unknown): void =>
    log.error({ error }, "An error was not handled where it arose");
  process.on("unhandledRejection", report).on("uncaughtException", report);
}
