import type { Logger } from "@forkline/sdk";

/** A log that drops everything, for a test that calls a plugin's `open` itself. */
export const silentLog: Logger = { debug() {}, info() {}, warn() {}, error() {} };
