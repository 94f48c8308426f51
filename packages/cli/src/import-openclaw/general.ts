/** The keys outside `channels`, `session` and `mcp` that have an equivalent. */
import { carryAgents, defaultAgent } from "./agents.ts";
import { type Carry, carrierInto, renamed, type Tree, withUnit } from "./carry.ts";
import type { Context } from "./channel.ts";
import { PLATFORMS } from "./platforms.ts";
import type { ModelReader } from "./providers.ts";
import type { SourceKey } from "./source-key.ts";
import { readPublic } from "./text.ts";

/** Keys whose counterpart cannot be derived from the file, and what to do for each. */
const BY_HAND = {
  "agents.defaults.heartbeat": "Write it as one of routines, with quiet: true.",
  cron: "Its jobs are kept in another file. Write each as one of routines.",
  "hooks.mappings": "Write each as one of webhooks, whose prompt is followed by the body.",
  "tools.deny": "Tools have other names here. Deny those that you want under tools.approval.",
  env: "Put the variables that you need into a .env file beside the config.",
  proxy: "Set HTTPS_PROXY, in the environment or in .env.",
};

export function importGeneral(root: SourceKey, context: Context, models: ModelReader): Tree {
  const config: Tree = {};
  const carry = carrierInto(config, context.note);
  const agent = defaultAgent(root);
  const ofAgent = (path: string): SourceKey | undefined =>
    agent?.find(path) ?? root.find(`agents.defaults.${path}`);

  carry("timezone", ofAgent("userTimezone"));
  carry(
    "assistant.name",
    agent?.find("identity.name") ?? root.find("identity.name", "ui.assistant.name"),
  );
  carry("assistant.instructions", ofAgent("systemPromptOverride"));
  carryModel(root, ofAgent, carry, context, models);
  carryAgents(root, config, models.nameOf, context.note);
  carry("compaction.notify", ofAgent("compaction.notifyUser"));
  // That key caps the window, and Forkline compacts at 80% of a window.
  carry("compaction.thresholdTokens", ofAgent("contextTokens"), ({ value }) =>
    Math.round(Number(value) * 0.8),
  );
  carry("forks.backgroundTimeout", ofAgent("subagents.runTimeoutSeconds"), withUnit("s"));
  carry("tools.webSearch", root.find("tools.web.search.enabled"));
  carry("limits.modelCallsInFlight", ofAgent("maxConcurrent"));
  carry("limits.queueLength", root.find("messages.queue.cap"));
  carry("limits.webhookBytes", root.find("hooks.maxBodyBytes"));
  carry("limits.attachmentBytes", largestMedia(root), withUnit("MB"));
  carryHttp(root, carry, context);
  const level = root.find("logging.consoleLevel", "logging.level");
  carry("log.level", level, renamed({ trace: "debug", fatal: "error" }));
  carry("log.format", root.find("logging.consoleStyle"), renamed({ compact: "pretty" }));

  for (const [path, advice] of Object.entries(BY_HAND)) {
    const key = root.find(path);
    if (key) context.note(key.skip(), `is left out. ${advice}`);
  }
  return config;
}

/** Returns what turns a reference to a model into its id. */
function carryModel(
  root: SourceKey,
  ofAgent: (path: string) => SourceKey | undefined,
  carry: Carry,
  { readToken }: Context,
  { nameOf, referenceOf }: ModelReader,
): void {
  const catalog = root.find("agents.defaults.models");
  const model = ofAgent("model");
  const primary = model?.text === undefined ? model?.find("primary") : model;
  carry("model.id", primary, nameOf);
  carry(
    "model.fallback",
    model?.find("fallbacks") ?? root.find("agents.defaults.model.fallbacks"),
    (list) => {
      const names = list.items().flatMap((item) => nameOf(item) ?? []);
      return names.length > 0 ? names : undefined;
    },
  );
  const server = "models.providers.anthropic";
  root.find(`${server}.api`);
  carry("model.baseUrl", root.find(`${server}.baseUrl`), (key) =>
    // The SDK adds /v1 by itself.
    readPublic(key, "ANTHROPIC_BASE_URL", readToken)?.replace(/\/v1\/?$/, ""),
  );
  carry("model.apiKey", root.find(`${server}.apiKey`), (key) =>
    readToken(key, "ANTHROPIC_API_KEY"),
  );
  carry("model.effort", ofAgent("thinkingDefault"), renamed({ minimal: "low" }));
  const ref = primary && referenceOf(primary);
  const entry = ref && catalog?.keys.includes(ref) ? catalog.at(ref) : undefined;
  entry?.at("alias");
  carry("model.maxTokens", ofAgent("params.maxTokens") ?? entry?.find("params.maxTokens"));
  carry("compaction.model", ofAgent("compaction.model"), nameOf);
}

/** Forkline has one limit for all channels, so the largest is taken. */
function largestMedia(root: SourceKey): SourceKey | undefined {
  const sections = ["agents.defaults", ...PLATFORMS.map(({ name }) => `channels.${name}`)];
  return sections
    .flatMap((section) => root.find(`${section}.mediaMaxMb`) ?? [])
    .sort((a, b) => Number(b.value) - Number(a.value))[0];
}

/** An `http` section opens a port, so there is one only if the file says where to listen. */
function carryHttp(root: SourceKey, carry: Carry, { note, readToken }: Context): void {
  const [port, bind] = [root.find("gateway.port"), root.find("gateway.bind")];
  if (!port && !bind) return;
  carry("http.port", port);
  carry("http.host", bind, (key) => {
    if (key.text === "custom") return root.find("gateway.customBindHost")?.text;
    if (key.text === "lan") return "0.0.0.0";
    if (key.text !== "loopback") note(key, "becomes loopback. Set http.host to listen elsewhere.");
    return "127.0.0.1";
  });
  carry("http.token", root.find("gateway.auth.token"), (key) => readToken(key, "FORKLINE_TOKEN"));
  carry("http.allowedHosts", root.find("gateway.controlUi.allowedOrigins"), (origins) =>
    origins.items().flatMap(({ text = "" }) => (URL.canParse(text) ? new URL(text).host : [])),
  );
}
