export * from "./ports/config.ts";
export * from "./ports/model.ts";
export * from "./ports/toolbox.ts";
