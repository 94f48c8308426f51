export * from "./config/load.ts";
export * from "./config/watch.ts";
export * from "./log.ts";
export * from "./plugins/bundled.ts";
export { checkChannel } from "./plugins/check.ts";
export * from "./plugins/load.ts";
