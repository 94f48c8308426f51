import { type ChannelPlugin, SetupError } from "@forkline/sdk";
import { isBundled, loadBundledPlugin, RESERVED_NAMES } from "./bundled.ts";
import { pluginOf } from "./check.ts";
import { importNamed, isNotInstalled, whyNotImported } from "./host.ts";

const LOAD_SECONDS = 30;

/**
 * Loads a plugin by its path, its package's name or a bundled plugin's name. Whatever is wrong with
 * it is a `SetupError` that names it.
 */
export async function loadPlugin(specifier: string, baseDir: string): Promise<ChannelPlugin> {
  if (RESERVED_NAMES.includes(specifier)) return loadBundledPlugin(specifier);
  let timer: NodeJS.Timeout | undefined;
  try {
    const tooLong = new Promise<never>((_, reject) => {
      const error = new Error(
        `it took more than ${LOAD_SECONDS} s. Do slow work in open or listen.`,
      );
      timer = setTimeout(reject, LOAD_SECONDS * 1000, error);
    });
    return pluginOf(await Promise.race([importNamed(specifier, baseDir), tooLong]), specifier);
  } catch (error) {
    if (SetupError.is(error) && error.message.includes(specifier)) throw error;
    const isMissing = isNotInstalled(specifier, error);
    if (isMissing && isBundled(specifier)) return loadBundledPlugin(specifier);
    const message = isMissing
      ? `The plugin ${specifier} is not installed in ${baseDir}. Install it there, or for a path write ./${specifier}.`
      : `The plugin ${specifier} failed to load: ${whyNotImported(error)}`;
    throw new SetupError(message, { cause: error });
  } finally {
    clearTimeout(timer);
  }
}
