import type { Account } from "@forkline/core";
import {
  type Channel,
  type ChannelPlugin,
  type Host,
  type Logger,
  memoryStorage,
  SetupError,
} from "@forkline/sdk";
import type { AccountConfig, LoadedConfig } from "./config/types.ts";
import { loggerOf } from "./log/logger.ts";
import { checkChannel } from "./plugins/check.ts";
import { guardRender } from "./plugins/render-guard.ts";

/** A log whose every entry names the account. */
const logFor = (log: Logger, account: string): Logger =>
  loggerOf((level, fields, message) => log[level]({ account, ...fields }, message));

export function accountFor(
  channelPlugin: ChannelPlugin,
  { channel, id: accountId, settings, plugin = channelPlugin }: AccountConfig,
  log: Logger,
  host?: Host,
): Required<Account> {
  const own = logFor(log, `${channel}/${accountId}`);
  async function open(storage = memoryStorage()): Promise<Channel> {
    // The config loader has checked the settings against the plugin's own schema.
    const context = {
      accountId,
      settings: settings as never,
      log: own,
      storage,
      host,
    };
    const opened = await plugin.open(context);
    const faults = checkChannel(opened, plugin.takesRequests);
    if (faults.length > 0) {
      throw new SetupError(`The plugin ${plugin.id} breaks the contract: ${faults.join("; ")}.`);
    }
    return opened;
  }
  return { channel, accountId, plugin: guardRender(plugin, own), open };
}

export function accountsOf(config: LoadedConfig, log: Logger): Required<Account>[] {
  return config.accounts.flatMap((account) => {
    const plugin = config.plugins.get(account.channel);
    return plugin ? accountFor(plugin, account, log, config.pluginHost) : [];
  });
}
