/** For testing a channel plugin: the driver that a platform's stand-in offers, and its plumbing. */
export * from "./driver.ts";
export * from "./loopback.ts";
export * from "./watch.ts";
