import type { Finding, Model } from "@forkline/core";
import { echoModel, HOW_TO_GET_A_MODEL } from "./echo.ts";
import type { ModelOptions } from "./options.ts";

/** Makes the model without touching the network. */
export async function createModel(options: ModelOptions): Promise<Model> {
  if (options.provider === "echo") return echoModel;
  const { anthropicModel } = await import("./anthropic/model.ts");
  return anthropicModel(options);
}

/** Checks the key, the address and each model id, and spends no tokens. */
export async function diagnoseModel(options: ModelOptions, modelIds: string[]): Promise<Finding[]> {
  if (options.provider === "echo") {
    const message = "The echo provider answers, and it is no language model.";
    return [{ status: "warning", message, fix: HOW_TO_GET_A_MODEL }];
  }
  const { diagnose } = await import("./anthropic/diagnose.ts");
  return diagnose(options, modelIds);
}
