import type { Logger } from "@forkline/sdk";
import { LogLevel, type Logger as SlackLogger, type WebClientOptions } from "@slack/web-api";

export const CALL_TIMEOUT_MS = 20_000;

/** One attempt for each call. By default the client repeats a send that may have arrived. */
export function clientOptions(apiRoot: string, log: Logger): WebClientOptions {
  return {
    slackApiUrl: apiRoot,
    retryConfig: { retries: 0 },
    rejectRateLimitedCalls: true,
    timeout: CALL_TIMEOUT_MS,
    logger: slackLogger(log),
  };
}

/**
 * The libraries' debug lines hold message bodies and socket tickets, and are dropped. Their
 * warnings go to the debug level, since each failure also reaches the host as an error.
 */
export function slackLogger(log: Logger): SlackLogger {
  const drop = (): void => {};
  const keep = (...words: unknown[]): void => log.debug({}, words.join(" "));
  return {
    debug: drop,
    info: drop,
    warn: keep,
    error: keep,
    setLevel: drop,
    setName: drop,
    getLevel: () => LogLevel.WARN,
  };
}
