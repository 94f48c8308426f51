import { checkTools, type LoadedConfig, ToolboxError } from "@forkline/gateway";
import type { Finding } from "@forkline/sdk";

export async function checkModules(config: LoadedConfig): Promise<Finding[]> {
  try {
    await checkTools(config);
    const hasAny = config.modules.length + config.workers.length > 0;
    const message = hasAny ? "The modules and workers load." : "There are no modules or workers.";
    return [{ status: "ok", message }];
  } catch (error) {
    if (!(error instanceof ToolboxError)) throw error;
    return error.problems.map((message) => ({ status: "problem", message }));
  }
}
