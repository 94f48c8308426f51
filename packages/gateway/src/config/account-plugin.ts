import { withTimeout } from "@forkline/core";
import { type ChannelPlugin, reasonOf, withTraits } from "@forkline/sdk";
import { pluginOf } from "../plugins/check.ts";
import { hostIn } from "../plugins/host.ts";
import { DEFAULT_ACCOUNT } from "./accounts.ts";
import type { Path } from "./problems.ts";
import type { Source } from "./source.ts";
import type { AccountConfig } from "./types.ts";

const LONGEST_MS = 30_000;

/** Asks a plugin's `forAccount` what holds for one account. Its error is a problem of the config. */
export async function withAccountPlugin(
  account: AccountConfig,
  plugin: ChannelPlugin,
  channelPath: Path,
  { problems, folder }: Source,
): Promise<AccountConfig> {
  if (!plugin.forAccount) return account;
  const host = hostIn(folder);
  const context = { accountId: account.id, settings: account.settings as never, host };
  try {
    const traits = await withTimeout(LONGEST_MS, undefined, () => plugin.forAccount?.(context));
    return {
      ...account,
      plugin: pluginOf({ default: withTraits(plugin, traits) }, plugin.id),
    };
  } catch (error) {
    const own = account.id === DEFAULT_ACCOUNT ? [] : ["accounts", account.id];
    problems.add([...channelPath, ...own], reasonOf(error));
    return account;
  }
}
