/** Core's toolbox port: modules, MCP servers, web pages and skills. Libraries load on use. */
export type { McpServerConfig } from "./mcp/types.ts";
export { adviceForUnknownTool } from "./names.ts";
export {
  loadToolbox,
  type OpenToolbox,
  openToolbox,
  ToolboxError,
  type ToolboxOptions,
} from "./open.ts";
export { locateSkillFile } from "./skills/files.ts";
