/** What `import … from "forkline"` gives. It is kept small, since every release must keep it working. */
import type { LoadedConfig } from "./config/types.ts";
import { createGateway as start } from "./gateway.ts";

export {
  createReplyToModeFilter,
  createReplyToModeFilterForChannel,
  type PluginRegistry,
  type ReplyPayload,
  resolveReplyToMode,
} from "@forkline/core";
export {
  ConfigError,
  type LoadedConfig,
  type LoadOptions,
  loadConfig,
  type Problem,
} from "./config/load.ts";

export interface Gateway {
  /** Where HTTP listens, if it does. */
  url?: string;
  /** The browser app's address. It holds the token where that was generated, so never log it. */
  link?: string;
  /** Lets sends finish, for a few seconds at most, and frees the data directory. */
  stop(): Promise<void>;
}

/**
 * Starts a gateway in this process.
 *
 * @example const gateway = await createGateway(await loadConfig({ file: "forkline.yaml" }));
 */
export async function createGateway(config: LoadedConfig): Promise<Gateway> {
  const { url, link, stop } = await start(config);
  return { url, link, stop };
}
