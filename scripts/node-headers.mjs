import { existsSync } from "node:fs";
import { join } from "node:path";

/**
 * Points node-gyp at the headers that came with this Node, so that it compiles SQLite without
 * downloading them. Empty where Node came without headers.
 * @returns {{ npm_config_nodedir?: string }}
 */
export function nodeHeadersEnv() {
  const prefix = join(process.execPath, "..", "..");
  return existsSync(join(prefix, "include", "node", "node.h"))
    ? { npm_config_nodedir: prefix }
    : {};
}
