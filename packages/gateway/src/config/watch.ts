import { type FSWatcher, readlinkSync, realpathSync, statSync, watch } from "node:fs";
import { dirname, resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { Logger } from "@forkline/sdk";
import { keysThatNeedRestart, withRunningRules } from "./changes.ts";
import { readText, stampOf } from "./files.ts";
import { ConfigError, loadConfig } from "./load.ts";
import type { LoadedConfig } from "./types.ts";

export interface WatchOptions {
  log: Logger;
  /** Called with each good config that differs from the one before. */
  onChange(next: LoadedConfig): void;
}

/** A save is a burst of events. The files are read once they have been still for this long. */
const SETTLE_MS = 100;
/** The first half of a file can be a valid config, so one that has shrunk gets longer. */
const SETTLE_SHRUNK_MS = 1000;

/** Loads the config again whenever one of its files is saved. Gives a function that stops it. */
export function watchConfig(loaded: LoadedConfig, options: WatchOptions): () => void {
  const { file } = loaded;
  if (!file) return () => {};
  const { log, onChange } = options;
  let current = loaded;
  let stamps = loaded.sources.stamps;
  let sizes = sizesOf(stamps);
  let watchers: FSWatcher[] = [];
  let timer: NodeJS.Timeout | undefined;
  let stopped = false;

  const stampsNow = (): Map<string, string> =>
    new Map([...stamps.keys()].map((path) => [path, stampOf(path)]));

  /** Folders are watched, not files: an editor that saves by renaming makes a new file. */
  const rewatch = (): void => {
    if (stopped) return;
    const old = watchers;
    watchers = [...new Set([...stamps.keys()].flatMap(foldersOf))].flatMap((folder) => {
      const failed = (error: unknown): void =>
        log.warn({ folder, error }, "Cannot watch the config; changes here need a restart");
      try {
        return [watch(folder, { persistent: false }, notice).on("error", failed)];
      } catch (error) {
        failed(error);
        return [];
      }
    });
    for (const watcher of old) watcher.close();
  };

  const notice = (): void => {
    const now = stampsNow();
    if (stopped || isDeepStrictEqual(now, stamps)) return;
    stamps = now;
    const shrunk = [...sizesOf(now)].some(([path, size]) => size < (sizes.get(path) ?? 0));
    clearTimeout(timer);
    timer = setTimeout(reload, shrunk ? SETTLE_SHRUNK_MS : SETTLE_MS).unref();
  };

  const reload = async (): Promise<void> => {
    const before = stamps;
    const outcome = await loadSaved(file, loaded.sources).catch((error: Error) => error);
    notice();
    // After a newer save this result is stale, and another reload is due.
    if (stopped || stamps !== before) return;
    if (outcome instanceof Error) {
      if (outcome instanceof ConfigError) stamps = new Map([...stamps, ...outcome.stamps]);
      for (const problem of outcome.message.split("\n")) {
        log.error({ problem }, "The config has a problem; the last good one stays in force");
      }
    } else {
      stamps = outcome.sources.stamps;
      sizes = sizesOf(stamps);
      apply(withRunningRules(outcome, current, loaded));
    }
    // The config may now name other files, and a link may point elsewhere.
    rewatch();
    notice();
  };

  const apply = (next: LoadedConfig): void => {
    const previous = current;
    current = next;
    if (isDeepStrictEqual({ ...next, sources: null }, { ...previous, sources: null })) return;
    try {
      onChange(next);
      log.info({ file }, "Reloaded the config");
    } catch (error) {
      log.error({ error }, "Could not apply the changed config");
    }
    const keys = keysThatNeedRestart(loaded, next);
    if (keys.length > 0) log.warn({ keys }, "These changes to the config need a restart");
  };

  rewatch();
  // The file may have been saved since it was loaded.
  notice();
  return () => {
    stopped = true;
    clearTimeout(timer);
    for (const watcher of watchers) watcher.close();
  };
}

/** An empty file is a valid config at the start. Later it is far more likely a save gone wrong. */
async function loadSaved(
  file: string,
  { env, home }: LoadedConfig["sources"],
): Promise<LoadedConfig> {
  const result = await readText(file);
  if ("text" in result && !/^\s*(?!---)[^#\s]/m.test(result.text)) {
    throw new ConfigError([{ file, line: 1, key: "", message: "the file is empty." }]);
  }
  return loadConfig({ file, env, home });
}

function sizesOf(stamps: Map<string, string>): Map<string, number> {
  const sizeOf = (file: string): number => attempt(() => statSync(file).size) ?? 0;
  return new Map([...stamps.keys()].map((file) => [file, sizeOf(file)]));
}

/** The folder of a file, and that of each link on the way to the real one. */
function foldersOf(file: string): string[] {
  const folders: string[] = [];
  const seen = new Set<string>();
  for (let path = file; !seen.has(path); ) {
    seen.add(path);
    const folder = attempt(() => realpathSync(dirname(path)));
    if (!folder) break;
    folders.push(folder);
    path = attempt(() => resolve(folder, readlinkSync(path))) ?? path;
  }
  return folders;
}

/** Any file may be gone, or no link, by the time that it is looked at. */
function attempt<T>(look: () => T): T | undefined {
  try {
    return look();
  } catch {
    return undefined;
  }
}
