/** Core's model and toolbox ports. The Anthropic and MCP SDKs load only when they are used. */
export { createModel, diagnoseModel } from "./models.ts";
export type { ModelFinding, ModelOptions } from "./options.ts";
