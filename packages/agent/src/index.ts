/** Core's model and toolbox ports. The Anthropic and MCP SDKs load only when they are used. */
export type { McpServerConfig } from "./mcp/types.ts";
export { createModel, diagnoseModel } from "./models.ts";
export type { ModelOptions } from "./options.ts";
export {
  loadToolbox,
  type OpenToolbox,
  openToolbox,
  ToolboxError,
  type ToolboxOptions,
} from "./toolbox/open.ts";
