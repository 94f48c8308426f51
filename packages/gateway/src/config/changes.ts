import { isDeepStrictEqual } from "node:util";
import { splitModelName } from "@forkline/core";
import { DEFAULT_ACCOUNT } from "./accounts.ts";
import { modelsIn } from "./providers.ts";
import type { LoadedConfig } from "./types.ts";

/** The values that the gateway reads only at its start, by config key. */
function fixedAtStart(config: LoadedConfig): Map<string, unknown> {
  const { dataDir, database, modules, mcpServers, workers, http, proxy, log, model } = config;
  const fixed = new Map<string, unknown>([
    ...Object.entries({ dataDir, database, modules, mcpServers, workers, http, proxy, log }),
    ...config.providers.map((provider) => [`providers.${provider.name}`, provider] as const),
    ...Object.entries(model).map(([key, value]) => [`model.${key}`, value] as const),
    ...[...config.plugins].map(([name, plugin]) => [`channels.${name}`, plugin] as const),
  ]);
  for (const { channel, id, settings } of config.accounts) {
    const account = `channels.${channel}.accounts.${id}`;
    fixed.set(account, true);
    const section = id === DEFAULT_ACCOUNT ? `channels.${channel}` : account;
    for (const [key, value] of Object.entries(settings)) fixed.set(`${section}.${key}`, value);
  }
  return fixed;
}

/** Lists the changed keys that need a restart. A changed section is listed without its keys. */
export function keysThatNeedRestart(running: LoadedConfig, next: LoadedConfig): string[] {
  const [before, after] = [fixedAtStart(running), fixedAtStart(next)];
  const changed = [...new Set([...before.keys(), ...after.keys()])].filter(
    (key) => !isDeepStrictEqual(before.get(key), after.get(key)),
  );
  return changed.filter((key) => !changed.some((section) => key.startsWith(`${section}.`)));
}

/**
 * A new provider starts with the restart. Until then its prefix would count as part of an id, and
 * its chats would go to the default provider, so the models stay as they are.
 */
export function withRunningModels(
  next: LoadedConfig,
  current: LoadedConfig,
  running: LoadedConfig,
): LoadedConfig {
  const waiting = new Set(next.providers.map(({ name }) => name));
  for (const { name } of running.providers) waiting.delete(name);
  if (!modelsIn(next).some((name) => splitModelName(name, waiting).key)) return next;
  const { model, compaction, assistants } = current.core;
  const kept = Object.entries(next.core.assistants).map(([name, assistant]) => [
    name,
    { ...assistant, model: assistants[name]?.model },
  ]);
  return {
    ...next,
    core: { ...next.core, model, compaction, assistants: Object.fromEntries(kept) },
  };
}

/**
 * A channel or account that was taken out of the file runs until the restart. It keeps its last
 * rules meanwhile, since the defaults may let in more people than those did.
 */
export function withRunningRules(
  next: LoadedConfig,
  current: LoadedConfig,
  running: LoadedConfig,
): LoadedConfig {
  const channels = { ...next.core.channels };
  for (const { channel, id } of running.accounts) {
    if (next.accounts.some((one) => one.channel === channel && one.id === id)) continue;
    const last = current.core.channels[channel];
    const rules = channels[channel] ?? last ?? {};
    const own = last?.accounts?.[id];
    channels[channel] = own ? { ...rules, accounts: { ...rules.accounts, [id]: own } } : rules;
  }
  return { ...next, core: { ...next.core, channels } };
}
