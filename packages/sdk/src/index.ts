/** All that a channel plugin may import. */
export type * as Markdown from "mdast";
export * from "./account.ts";
export * from "./channel.ts";
export * from "./download.ts";
export * from "./errors.ts";
export * from "./host.ts";
export * from "./light-fetch.ts";
export * from "./markdown.ts";
export * from "./messages.ts";
export * from "./ordered-queue.ts";
export * from "./plain-text.ts";
export * from "./plugin.ts";
export * from "./redactor.ts";
export * from "./requests.ts";
export * from "./settings.ts";
export * from "./storage.ts";
export * from "./values.ts";
