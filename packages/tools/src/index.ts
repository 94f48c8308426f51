/** Core's toolbox port: modules, MCP servers, web pages and skills. Libraries load on use. */
export type { Login } from "./mcp/oauth/login.ts";
export { SavedSignIn, type SignIn } from "./mcp/oauth/saved-sign-in.ts";
export { type HttpServerConfig, type McpServerConfig, maySignIn } from "./mcp/types.ts";
export { adviceForUnknownTool } from "./names.ts";
export {
  loadToolbox,
  type OpenToolbox,
  openToolbox,
  ToolboxError,
  type ToolboxOptions,
} from "./open.ts";
export { locateSkillFile } from "./skills/files.ts";

export const loadLogin = (): Promise<typeof import("./mcp/oauth/login.ts")> =>
  import("./mcp/oauth/login.ts");
