import type { Finding, Logger, Model } from "@forkline/core";
import { echoModel, HOW_TO_GET_A_MODEL } from "./echo.ts";
import { rejectionOfAll } from "./failures.ts";
import { keyFix, type ModelOptions, type ProviderOptions } from "./options.ts";
import { fitWindow } from "./window.ts";

const NO_KEY = {
  message: "The model names no provider, and no Anthropic key is set.",
  fix: `Write it as provider/id. Or, for Claude: ${keyFix({})}`,
};

const noModel: Model = {
  provider: "none",
  respond: () => Promise.reject(rejectionOfAll(NO_KEY)),
  contextWindow: async () => undefined,
  lacks: async () => true,
};

/** Makes the default provider without touching the network. */
export async function createModel(options: ModelOptions): Promise<Model> {
  if (options.provider !== "anthropic") return options.provider === "echo" ? echoModel : noModel;
  const { anthropicModel } = await import("./anthropic/model.ts");
  return anthropicModel(options);
}

/** Makes a named provider without touching the network. */
export async function createProvider(options: ProviderOptions, log?: Logger): Promise<Model> {
  if (options.api === "openai") {
    const { openAiModel } = await import("./openai/model.ts");
    return openAiModel(options, log);
  }
  const { name, contextWindow, inputs } = options;
  const model = await createModel({ ...options, provider: "anthropic" });
  return {
    ...model,
    provider: name,
    respond: async (request, how) => model.respond(fitWindow(request, contextWindow), how),
    contextWindow: async (id) => contextWindow ?? model.contextWindow(id),
    inputs: async () => inputs,
  };
}

export async function createProviders(
  all: ProviderOptions[],
  log?: Logger,
): Promise<Map<string, Model>> {
  const made = all.map(async (one) => [one.name, await createProvider(one, log)] as const);
  return new Map(await Promise.all(made));
}

/** Checks the key, the address and each model id, and spends no tokens. */
export async function diagnoseModel(
  options: ModelOptions | ProviderOptions,
  modelIds: string[],
): Promise<Finding[]> {
  const kind = "api" in options ? options.api : options.provider;
  if (kind === "none") return [{ status: "problem", ...NO_KEY }];
  if (kind === "echo") {
    const message = "The echo provider answers, and it is no language model.";
    return [{ status: "warning", message, fix: HOW_TO_GET_A_MODEL }];
  }
  if ("api" in options && kind === "openai") {
    return (await import("./openai/diagnose.ts")).diagnose(options, modelIds);
  }
  return (await import("./anthropic/diagnose.ts")).diagnose(options, modelIds);
}
