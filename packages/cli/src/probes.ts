/** The checks that reach a server, for `doctor` and `init`. */
import { type Account, accountKey, splitModelName } from "@forkline/core";
import { diagnoseModel, type LoadedConfig, modelsIn } from "@forkline/gateway";
import type { Finding } from "@forkline/sdk";

export async function probeAccount(account: Required<Account>): Promise<Finding[]> {
  const findings = await (await account.open()).diagnose?.();
  const message = `The plugin opens ${accountKey(account)}, and has no checks of its own.`;
  return findings?.length ? findings : [{ status: "ok", message }];
}

/** Checks each provider with the models that the config names for it. */
export async function probeModel(config: LoadedConfig): Promise<Finding[]> {
  const keys = new Set(config.providers.map(({ name }) => name));
  const models = modelsIn(config).map((name) => splitModelName(name, keys));
  const checks = [config.model, ...config.providers].map(async (provider) => {
    const ids = models.filter(({ key }) => key === provider.name).map(({ id }) => id);
    if (!provider.name) return ids.length > 0 ? diagnoseModel(provider, ids) : [];
    return (await diagnoseModel(provider, ids)).map((finding) => ({
      ...finding,
      message: `${provider.name}: ${finding.message}`,
    }));
  });
  return (await Promise.all(checks)).flat();
}
