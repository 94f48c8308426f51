/** What `import … from "forkline"` gives. It is kept small, since every release must keep it working. */
import type { Config as CoreConfig, PluginRegistry } from "@forkline/core";
import { loadConfig as load } from "./config/load.ts";
import type { LoadedConfig, LoadOptions } from "./config/types.ts";
import { createGateway as startGateway } from "./gateway.ts";
import { createLog } from "./log.ts";
import { useProxy } from "./proxy/index.ts";

export {
  createReplyToModeFilter,
  createReplyToModeFilterForChannel,
  type PluginRegistry,
  type ReplyPayload,
  resolveReplyToMode,
} from "@forkline/core";
export { ConfigError, type LoadOptions, type Problem } from "./config/load.ts";

/** A checked config. It shows no secret, and can be passed to `resolveReplyToMode`. */
export interface Config {
  readonly file: string | undefined;
  readonly dataDir: string;
  readonly channels: CoreConfig["channels"];
  readonly plugins: PluginRegistry;
}

export interface Gateway {
  /** Where HTTP listens, if it does. */
  url?: string;
  /** The browser app's address. It holds the token where that was generated, so never log it. */
  link?: string;
  /** Lets sends finish, for a few seconds at most, and frees the data directory. */
  stop(): Promise<void>;
}

const loadedConfigs = new WeakMap<Config, LoadedConfig>();

const LOAD_OPTIONS = ["file", "env", "cwd", "home"] satisfies (keyof LoadOptions)[];

/** A warning and not an error, because programs that pass such an option must keep running. */
function warnOfUnknownOptions(options: LoadOptions): void {
  const unknown = Object.keys(options).filter((key) => !LOAD_OPTIONS.some((one) => one === key));
  if (unknown.length === 0) return;
  process.emitWarning(
    `loadConfig ignores the unknown ${unknown.length > 1 ? "options" : "option"} ${unknown.join(", ")}. Its options are ${LOAD_OPTIONS.join(", ")}. Config keys belong in the file.`,
    { code: "FORKLINE_UNKNOWN_OPTION" },
  );
}

/** Finds, reads and checks the config, and loads its plugins. Throws one `ConfigError` for all. */
export async function loadConfig(options: LoadOptions | string = {}): Promise<Config> {
  const given = typeof options === "string" ? { file: options } : options;
  warnOfUnknownOptions(given);
  const loaded = await load(given);
  const { file, dataDir, core, plugins } = loaded;
  const config = Object.freeze({ file, dataDir, channels: core.channels, plugins });
  loadedConfigs.set(config, loaded);
  return config;
}

/**
 * Starts a gateway in this process. If another has the data, the error's `code` is `DATA_DIR_IN_USE`.
 *
 * @example const gateway = await createGateway(await loadConfig("forkline.yaml"));
 */
export async function createGateway(config: Config): Promise<Gateway> {
  const loaded = loadedConfigs.get(config);
  if (!loaded) throw new TypeError("createGateway takes the result of loadConfig, as it is.");
  const log = createLog({ ...loaded.log, secrets: loaded.secrets });
  await useProxy(loaded.proxy, log);
  const { url, link, stop } = await startGateway(loaded, { log });
  return { url, link, stop };
}
