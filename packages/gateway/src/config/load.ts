import { Redactor } from "@forkline/sdk";
import { assemble } from "./assemble.ts";
import { checkAssistants, readInstructions } from "./assistants.ts";
import { readChannels } from "./channels.ts";
import { checkMcpServers, checkPaths, checkWebhooks, readProvider } from "./dependent-keys.ts";
import { ConfigError } from "./problems.ts";
import { checkProviders, usesNamedProvider } from "./providers.ts";
import { checkPeople, checkTargets } from "./references.ts";
import { configSchema } from "./schema.ts";
import { collectSecrets } from "./secrets.ts";
import { readSkills, type Skills } from "./skills.ts";
import { openSource } from "./source.ts";
import { checkSpeech } from "./speech.ts";
import type { LoadedConfig, LoadOptions } from "./types.ts";

export { findConfigFile } from "./files.ts";
export { ConfigError, type Problem } from "./problems.ts";
export type * from "./types.ts";

/**
 * Finds, reads and checks the config, and loads its plugins. Throws one `ConfigError` for all.
 * `awaitsPlugins` leaves out a channel that has no plugin, where otherwise that is a problem.
 */
export async function loadConfig(
  options: LoadOptions = {},
  awaitsPlugins = false,
): Promise<LoadedConfig> {
  const source = await openSource(options, awaitsPlugins);
  const channels = await readChannels(source);
  checkPeople(source, channels);
  // Top-level keys that start with `x-` are a place for anchors.
  const keys = Object.entries(source.tree).filter(([key]) => !key.startsWith("x-"));
  const written = source.problems.check(configSchema, Object.fromEntries(keys), []);
  checkTargets(source, channels);
  checkAssistants(source, channels);
  checkWebhooks(source);
  checkPaths(source);
  checkMcpServers(source);
  checkSpeech(source);
  const instructions = await readInstructions(source);
  const skills: Skills = options.withoutSkills ? new Map() : await readSkills(source);
  const model = readProvider(source, usesNamedProvider(source));
  checkProviders(source, model);
  const secrets = collectSecrets(source, channels);

  if (!written || source.problems.any) {
    const redactor = new Redactor(secrets);
    const problems = source.problems.list((text) => redactor.redact(text));
    throw new ConfigError(problems, source.stamps);
  }
  return assemble(written, { channels, instructions, skills, model, secrets }, source);
}
