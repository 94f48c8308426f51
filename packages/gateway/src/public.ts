/** What `import … from "forkline"` gives. It is kept small, since every release must keep it working. */
import { type Config as CoreConfig, FEATURES, type PluginRegistry } from "@forkline/core";
import { loadConfig as load } from "./config/load.ts";
import type { LoadedConfig, LoadOptions } from "./config/types.ts";
import { createGateway as startGateway } from "./gateway.ts";
import { LibraryEvents } from "./library-events.ts";
import { forLibrary } from "./library-gateway.ts";
import type { Gateway, GatewayOptions } from "./library-types.ts";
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
export type * from "./library-types.ts";

/** A checked config. It shows no secret, and can be passed to `resolveReplyToMode`. */
export interface Config {
  readonly file: string | undefined;
  readonly dataDir: string;
  readonly channels: CoreConfig["channels"];
  readonly plugins: PluginRegistry;
}

const loadedConfigs = new WeakMap<Config, { loaded: LoadedConfig; options: LoadOptions }>();

const LOAD_OPTIONS = [
  "file",
  "env",
  "cwd",
  "home",
  "values",
  "plugins",
] satisfies (keyof LoadOptions)[];

/** A warning and not an error, because programs that pass such an option must keep running. */
function warnOfUnknownOptions(options: LoadOptions): void {
  const unknown = Object.keys(options).filter((key) => !LOAD_OPTIONS.some((one) => one === key));
  if (unknown.length === 0) return;
  process.emitWarning(
    `loadConfig ignores the unknown ${unknown.length > 1 ? "options" : "option"} ${unknown.join(", ")}. Its options are ${LOAD_OPTIONS.join(", ")}. Config keys belong in the file, or in values.`,
    { code: "FORKLINE_UNKNOWN_OPTION" },
  );
}

/** Finds, reads and checks the config, and loads its plugins. Throws one `ConfigError` for all. */
export async function loadConfig(options: LoadOptions | string = {}): Promise<Config> {
  const given = typeof options === "string" ? { file: options } : options;
  warnOfUnknownOptions(given);
  const hasValues = given.values !== undefined;
  if (hasValues && given.file) throw new TypeError("loadConfig takes file or values, not both.");
  const loaded = await load(given, hasValues);
  const { file, dataDir, core, plugins } = loaded;
  const config = Object.freeze({ file, dataDir, channels: core.channels, plugins });
  loadedConfigs.set(config, { loaded, options: { cwd: process.cwd(), ...given, file } });
  return config;
}

/**
 * Starts a gateway in this process. If another has the data, the error's `code` is `DATA_DIR_IN_USE`.
 *
 * @example const gateway = await createGateway(await loadConfig("forkline.yaml"));
 */
export async function createGateway(
  config: Config,
  options: GatewayOptions = {},
): Promise<Gateway> {
  const source = loadedConfigs.get(config);
  if (!source) throw new TypeError("createGateway takes the result of loadConfig, as it is.");
  const { tools, plugins = source.options.plugins } = options ?? {};
  // A channel's section can be checked only once its plugin is known.
  const isComplete = plugins === source.options.plugins && source.options.values === undefined;
  const loaded = isComplete ? source.loaded : await load({ ...source.options, plugins });
  const log = createLog({ ...loaded.log, secrets: loaded.secrets });
  await useProxy(loaded.proxy, log);
  const events = new LibraryEvents(log);
  const running = await startGateway(loaded, {
    log,
    tools,
    features: [...FEATURES, events.feature],
  });
  events.follow(running.engine);
  return forLibrary(running, events);
}
