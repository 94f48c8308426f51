/**
 * Reloads the config when one of its files is saved. The files are polled with `stat`, which also
 * sees a save by renaming, a link that points elsewhere, and a change on a mounted volume.
 */
import { isDeepStrictEqual } from "node:util";
import type { Logger } from "@forkline/sdk";
import { keysThatNeedRestart, withRunningModels, withRunningRules } from "./changes.ts";
import { readText, sizeIn, stampOf } from "./files.ts";
import { ConfigError, loadConfig } from "./load.ts";
import type { LoadedConfig } from "./types.ts";

/** How the saved file differs from what is running. */
export interface ConfigStatus {
  /** The file's stamp when it was last read. */
  stamp: string;
  /** Why the file was rejected. The last good config is then in force. */
  problems: string[];
  restartKeys: string[];
}

export const statusAtStart = ({ file = "", sources }: LoadedConfig): ConfigStatus => ({
  stamp: sources.stamps.get(file) ?? "",
  problems: [],
  restartKeys: [],
});

export interface WatchOptions {
  log: Logger;
  /** Throws a `ConfigError` for what only the running gateway can tell is wrong. */
  check?(next: LoadedConfig): void;
  /** Called with each good config that differs from the one before. */
  onChange(next: LoadedConfig): void;
  /** Called after each save has been read, and after `onChange`. */
  onRead?(status: ConfigStatus): void;
}

const POLL_MS = 150;
/** The first half of a file can be a valid config, so a file that has shrunk must rest longer. */
const POLLS_AFTER_SHRINKING = 7;

/** Returns a function that stops the watching. */
export function watchConfig(loaded: LoadedConfig, options: WatchOptions): () => void {
  const { file } = loaded;
  if (!file) return () => {};
  const { log, onChange } = options;
  let current = loaded;
  let stamps = loaded.sources.stamps;
  /** The polls without a change that are left before a reload. 0: no reload is due. */
  let pollsLeft = 0;
  let stopped = false;

  const stampsNow = (): Map<string, string> =>
    new Map([...stamps.keys()].map((path) => [path, stampOf(path)]));

  const poll = async (): Promise<void> => {
    const now = stampsNow();
    if (!isDeepStrictEqual(now, stamps)) {
      stamps = now;
      const good = current.sources.stamps;
      const shrunk = [...now].some(([path, stamp]) => sizeIn(stamp) < sizeIn(good.get(path)));
      pollsLeft = shrunk ? POLLS_AFTER_SHRINKING : 1;
    } else if (pollsLeft > 0 && --pollsLeft === 0) {
      await reload();
    }
    if (!stopped) timer.refresh();
  };

  const reload = async (): Promise<void> => {
    const outcome = await loadSaved(file, loaded.sources)
      .then((next) => {
        options.check?.(next);
        return next;
      })
      .catch((error: Error) => error);
    // After a newer save this result is stale, and the next poll notices that save.
    if (stopped || !isDeepStrictEqual(stampsNow(), stamps)) return;
    const problems = outcome instanceof Error ? outcome.message.split("\n") : [];
    if (outcome instanceof Error) {
      if (outcome instanceof ConfigError) stamps = new Map([...stamps, ...outcome.stamps]);
      for (const problem of problems) {
        log.error({ problem }, "The config has a problem; the last good one stays in force");
      }
    } else {
      stamps = outcome.sources.stamps;
      apply(withRunningModels(withRunningRules(outcome, current, loaded), current, loaded));
    }
    const restartKeys = keysThatNeedRestart(loaded, current);
    options.onRead?.({ stamp: stamps.get(file) ?? "", problems, restartKeys });
  };

  const apply = (next: LoadedConfig): void => {
    const previous = current;
    current = next;
    const ignored = { sources: null, warnings: null, toolReferences: null };
    if (isDeepStrictEqual({ ...next, ...ignored }, { ...previous, ...ignored })) return;
    try {
      onChange(next);
      log.info({ file }, "Reloaded the config");
    } catch (error) {
      log.error({ error }, "Could not apply the changed config");
    }
    const keys = keysThatNeedRestart(loaded, next);
    if (keys.length > 0) log.warn({ keys }, "These changes to the config need a restart");
  };

  const timer = setTimeout(poll, POLL_MS).unref();
  return () => {
    stopped = true;
    clearTimeout(timer);
  };
}

/** An empty file is a valid config at the start. Later it is far more likely a save gone wrong. */
async function loadSaved(
  file: string,
  { env, home, plugins }: LoadedConfig["sources"],
): Promise<LoadedConfig> {
  const result = await readText(file);
  if ("text" in result && !/^\s*(?!---)[^#\s]/m.test(result.text)) {
    throw new ConfigError([{ file, line: 1, key: "", message: "the file is empty." }]);
  }
  return loadConfig({ file, env, home, plugins });
}
