/** Core's toolbox port: tools and workers from modules and MCP servers. The MCP SDK loads on use. */
export type { McpServerConfig } from "./mcp/types.ts";
export {
  loadToolbox,
  type OpenToolbox,
  openToolbox,
  ToolboxError,
  type ToolboxOptions,
} from "./open.ts";
