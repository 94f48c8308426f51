/** Core's model port. A provider's SDK loads only when that provider is used. */
export { createModel, createProvider, createProviders, diagnoseModel } from "./models.ts";
export type { ModelOptions, ProviderOptions } from "./options.ts";
