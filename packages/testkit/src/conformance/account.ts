import {
  type Channel,
  type ChannelPlugin,
  type Host,
  memoryStorage,
  type PluginStorage,
  withTraits,
} from "@forkline/sdk";
import type { AsyncDriver } from "../driver.ts";
import { silentLog } from "../silent-log.ts";
import { ensure } from "./check.ts";
import type { Deadline } from "./deadline.ts";

/** One account of the plugin under test. */
export interface TestAccount {
  /** The plugin as it is for this account. */
  plugin: ChannelPlugin;
  storage: PluginStorage;
  /** True once the plugin has read a member of its context that older hosts lack. */
  usesNewerHost: boolean;
  /** Calls the plugin's `open`. Every channel of the account has the same storage. */
  open(host?: "older"): Promise<Channel> | Channel;
}

/** The driver's settings over the plugin's defaults, as the config loader would give them. */
function settingsFor(plugin: ChannelPlugin, driver: AsyncDriver): never {
  const settings = Object.entries(plugin.settings ?? {}).map(([key, setting]) => {
    const value = driver.settings?.[key] ?? setting.default;
    ensure(value !== undefined || !setting.required, `The driver's settings have no ${key}.`);
    return [key, value];
  });
  return Object.fromEntries(settings) as never;
}

export async function testAccount(
  plugin: ChannelPlugin,
  driver: AsyncDriver,
  host: Host,
  deadline: Deadline,
): Promise<TestAccount> {
  const basics = { accountId: "default", settings: settingsFor(plugin, driver) };
  const traits = await deadline.step("forAccount", () => plugin.forAccount?.({ ...basics, host }));
  const older = { ...basics, log: silentLog };
  const current = {
    ...older,
    get storage() {
      account.usesNewerHost = true;
      return account.storage;
    },
    get host() {
      account.usesNewerHost = true;
      return host;
    },
  };
  const account: TestAccount = {
    plugin: withTraits(plugin, traits),
    storage: memoryStorage({ isDurable: true }),
    usesNewerHost: false,
    open: (kind) => plugin.open(kind === "older" ? older : current),
  };
  return account;
}
