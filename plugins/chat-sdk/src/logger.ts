import { isRecord, type Logger } from "@forkline/sdk";

type Write = (message: string, details?: unknown) => void;

export interface AdapterLogger extends Record<keyof Logger, Write> {
  child(): AdapterLogger;
}

/**
 * Passes an adapter's warnings and errors on to the gateway's log. Its other entries, and all details
 * but the error, can hold the words of people who are not let in.
 */
export function adapterLogger(log: Logger | undefined): AdapterLogger {
  const warn: Write = (message, details) =>
    log?.warn({ error: isRecord(details) ? details.error : undefined }, message);
  const logger = { debug() {}, info() {}, warn, error: warn, child: () => logger };
  return logger;
}
