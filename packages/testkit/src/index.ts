/** For testing a channel plugin: the conformance suite, its driver, and plumbing for stand-ins. */
export * from "./conformance/suite.ts";
export * from "./downloads.ts";
export * from "./driver.ts";
export * from "./loopback.ts";
export * from "./rate-limiter.ts";
export * from "./silent-log.ts";
export * from "./stalled-uploads.ts";
export * from "./watch.ts";
