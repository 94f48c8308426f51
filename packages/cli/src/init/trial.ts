/** Tries a plan, or a part of one, on the real loader and the real services. */
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Account } from "@forkline/core";
import {
  accountsOf,
  ConfigError,
  diagnoseSpeech,
  type LoadedConfig,
  loadConfig,
} from "@forkline/gateway";
import type { Finding, Logger } from "@forkline/sdk";
import { Refusal } from "../failure.ts";
import { runCheck } from "../findings.ts";
import { probeAccount, probeModel } from "../probes.ts";
import type { Options } from "./flags.ts";
import { type App, EMPTY_PLAN, type Plan, render } from "./plan.ts";

/** Log lines would break up the prompts, and the checks return what matters as findings. */
const SILENT: Logger = { debug() {}, info() {}, warn() {}, error() {} };

/** Refuses what `forkline check` would. The secrets stay in memory. */
export async function loadPlan(part: Partial<Plan>): Promise<LoadedConfig> {
  const { yaml, variables } = render({ ...EMPTY_PLAN, ...part });
  const folder = mkdtempSync(join(tmpdir(), "forkline-init-"));
  try {
    const file = join(folder, "forkline.yaml");
    writeFileSync(file, yaml);
    return await loadConfig({ file, env: Object.fromEntries(variables) });
  } catch (error) {
    if (!(error instanceof ConfigError)) throw error;
    throw new Refusal(error.problems.map(({ key, message }) => `${key} ${message}`).join("\n"));
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

export function onlyAccount(config: LoadedConfig): Required<Account> {
  const [account] = accountsOf(config, SILENT);
  if (!account) throw new Error("The plan has no account");
  return account;
}

export async function checkApp(app: App, options: Options): Promise<Finding[]> {
  const config = await loadPlan({ apps: [app] });
  return check(() => probeAccount(onlyAccount(config)), config, options);
}

export async function checkModel(model: Plan["model"], options: Options): Promise<Finding[]> {
  const config = await loadPlan({ model });
  return config.model.provider === "echo" ? [] : check(() => probeModel(config), config, options);
}

export async function checkSpeech(
  transcribe: Plan["transcribe"],
  options: Options,
): Promise<Finding[]> {
  const config = await loadPlan({ transcribe });
  return check(() => diagnoseSpeech(config.speech ?? {}), config, options);
}

const check = async (
  probe: () => Promise<Finding[]>,
  { secrets }: LoadedConfig,
  { skipChecks, timeout }: Options,
): Promise<Finding[]> => (skipChecks ? [] : runCheck(probe, { seconds: timeout, secrets }));
