/** The checks that reach a server, for `doctor` and `init`. */
import { type Account, accountKey } from "@forkline/core";
import { diagnoseModel, type LoadedConfig } from "@forkline/gateway";
import type { Finding } from "@forkline/sdk";

export async function probeAccount(account: Required<Account>): Promise<Finding[]> {
  const findings = await (await account.open()).diagnose?.();
  const message = `The plugin opens ${accountKey(account)}, and has no checks of its own.`;
  return findings?.length ? findings : [{ status: "ok", message }];
}

export function probeModel({ model, core, workers }: LoadedConfig): Promise<Finding[]> {
  const ids = [core.model.id, core.model.small, core.compaction.model];
  return diagnoseModel(
    model,
    [...ids, ...workers.map((worker) => worker.model)].filter((id) => id !== undefined),
  );
}
