/** Fills in the defaults of a config that has passed its checks. */
import { type Config, DEFAULT_CONFIG } from "@forkline/core";
import { hostIn } from "../plugins/host.ts";
import { assembleAssistants, type Instructions, toolReferences } from "./assistants.ts";
import type { Channels } from "./channels.ts";
import { assembleDatabase } from "./database.ts";
import { idWarnings } from "./id-warnings.ts";
import { assembleProviders, usesNamedProvider } from "./providers.ts";
import { readProxy } from "./proxy.ts";
import { normalAddress } from "./references.ts";
import type { Written } from "./schema.ts";
import type { Skills } from "./skills.ts";
import type { Source } from "./source.ts";
import { assembleSpeech } from "./speech.ts";
import type { LoadedConfig } from "./types.ts";

const DEFAULT_DATA_DIR = "~/.forkline/data";
const DEFAULT_WEBHOOK_BYTES = 1024 * 1024;
const DEFAULT_HTTP = { host: "127.0.0.1", port: 8787 };

/** The parts of the config that the checks have already computed. */
export interface CheckedParts {
  channels: Channels;
  instructions: Instructions;
  skills: Skills;
  model: LoadedConfig["model"];
  secrets: string[];
}

export function assemble(written: Written, parts: CheckedParts, source: Source): LoadedConfig {
  const { channels, model, secrets } = parts;
  const webhooks = mapValues(written.webhooks, (webhook) => withJobDefaults(webhook, true));
  const listens =
    written.http !== undefined ||
    Object.keys(webhooks).length > 0 ||
    [...channels.plugins.values()].some(
      ({ id, takesRequests }) => id === "webchat" || takesRequests,
    );
  const token = source.variables.get("FORKLINE_TOKEN")?.trim();
  const defaultHttp = { ...DEFAULT_HTTP, ...(token && { token }), allowedHosts: [] };
  const core = coreConfig(written, parts, usesNamedProvider(source));
  return {
    file: source.file,
    core,
    dataDir: source.resolve(written.dataDir ?? DEFAULT_DATA_DIR),
    database: assembleDatabase(written.database),
    model,
    providers: assembleProviders(written.providers, source),
    speech: assembleSpeech(written.speech, source),
    plugins: channels.plugins,
    accounts: channels.accounts,
    pluginHost: hostIn(source.folder),
    modules: [...new Set(written.modules?.map(source.resolve))],
    workers: Object.entries(written.workers ?? {}).map(([name, worker]) => ({
      name,
      tools: [],
      ...worker,
    })),
    mcpServers: mapValues(written.mcpServers, (server) => {
      const { command, args = [], env = {}, cwd = ".", url = "", headers = {}, oauth } = server;
      if (command === undefined) return { url, headers, ...(oauth && { oauth }) };
      const program = /^[.~].*[/\\]/.test(command) ? source.resolve(command) : command;
      return { command: program, args, env, cwd: source.resolve(cwd) };
    }),
    webhooks,
    webhookBytes: written.limits?.webhookBytes ?? DEFAULT_WEBHOOK_BYTES,
    http: listens ? { ...defaultHttp, ...written.http } : undefined,
    defaultHttp,
    proxy: readProxy(source.variables),
    log: { level: "info", format: process.stderr.isTTY ? "pretty" : "json", ...written.log },
    dotEnv: source.variables.dotEnv,
    warnings: idWarnings(source, channels, core),
    toolReferences: toolReferences(source),
    secrets,
    sources: {
      stamps: source.stamps,
      home: source.home,
      env: source.env,
      plugins: [...source.plugins.values()],
    },
  };
}

/** `titlesItself`: the default model also writes titles, so that no chat goes to Anthropic unasked. */
function coreConfig(
  written: Written,
  { channels, instructions, skills }: CheckedParts,
  titlesItself: boolean,
): Config {
  const {
    provider: _provider,
    apiKey: _apiKey,
    workspaceId: _workspaceId,
    baseUrl: _baseUrl,
    ...model
  } = written.model ?? {};
  const { webhookBytes: _webhookBytes, ...limits } = written.limits ?? {};
  const defaults = structuredClone(DEFAULT_CONFIG);
  return {
    timezone: written.timezone ?? machineTimeZone(),
    ...assembleAssistants(written, instructions, skills),
    ...(written.retention && { retention: written.retention }),
    model: { ...defaults.model, ...(titlesItself && { small: model.id }), ...model },
    compaction: { ...defaults.compaction, ...written.compaction },
    people: mapValues(written.people, ({ owner = false, identities = [], home, timezone }) => ({
      owner,
      identities: [...new Set(identities.map(normalAddress))],
      ...(home && { home: normalAddress(home) }),
      ...(timezone && { timezone }),
    })),
    destinations: mapValues(written.destinations, normalAddress),
    channels: channels.rules,
    forks: { ...defaults.forks, ...written.forks },
    split: { ...defaults.split, ...written.split },
    pings: { ...defaults.pings, ...written.pings },
    routines: mapValues(written.routines, (routine) => withJobDefaults(routine, false)),
    tools: { ...defaults.tools, ...written.tools },
    limits: { ...defaults.limits, ...limits },
  };
}

/** With a TZ that it does not know, Node reports no zone, or one that it then refuses. */
function machineTimeZone(): string {
  const { timeZone } = new Intl.DateTimeFormat().resolvedOptions();
  return timeZone && timeZone !== "Etc/Unknown" ? timeZone : "UTC";
}

function withJobDefaults<Job extends { to: string }>(
  job: Job,
  isolated: boolean,
): Job & { isolated: boolean; quiet: boolean } {
  return { isolated, quiet: false, ...job, to: normalAddress(job.to) };
}

function mapValues<From, To>(
  record: Record<string, From> | undefined,
  change: (value: From) => To,
): Record<string, To> {
  return Object.fromEntries(Object.entries(record ?? {}).map(([key, one]) => [key, change(one)]));
}
