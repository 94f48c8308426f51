/** Core's model port. A provider's SDK loads only when that provider is used. */
export { createModel, diagnoseModel } from "./models.ts";
export type { ModelOptions } from "./options.ts";
