/** The keys outside `channels`, `session` and `mcp` that have an equivalent. */
import { configSchema } from "@forkline/gateway";
import type { Context } from "./channel.ts";
import { PLATFORMS } from "./platforms.ts";
import type { SourceKey } from "./source-key.ts";
import { escapeText, readPublic } from "./text.ts";

type Tree = Record<string, unknown>;
type Convert = (key: SourceKey) => unknown;
/** Sets our key from theirs, if that is set and our config takes the value. */
type Carry = (ours: string, theirs: SourceKey | undefined, convert?: Convert) => void;

const asIs: Convert = ({ value }) => (typeof value === "string" ? escapeText(value) : value);
const withUnit =
  (unit: string): Convert =>
  ({ value }) =>
    `${value}${unit}`;
const renamed =
  (names: Record<string, string>): Convert =>
  ({ text = "" }) =>
    new Map(Object.entries(names)).get(text) ?? text;

/** Keys whose counterpart cannot be derived from the file, and what to do for each. */
const BY_HAND = {
  "agents.defaults.heartbeat": "Write it as one of routines, with quiet: true.",
  cron: "Its jobs are kept in another file. Write each as one of routines.",
  "hooks.mappings": "Write each as one of webhooks, whose prompt is followed by the body.",
  "tools.deny": "Tools have other names here. Deny those that you want under tools.approval.",
  env: "Put the variables that you need into a .env file beside the config.",
  proxy: "Set HTTPS_PROXY, in the environment or in .env.",
};

export function importGeneral(root: SourceKey, context: Context): Tree {
  const config: Tree = {};
  const carry: Carry = (ours, theirs, convert = asIs) => {
    const value = theirs && convert(theirs);
    if (!theirs || value === undefined) return;
    const problem = problemWith(ours, value);
    if (problem) context.note(theirs, `is left out, since ${ours} ${problem}`);
    else setAt(config, ours, value);
  };
  const agent = defaultAgent(root);
  const ofAgent = (path: string): SourceKey | undefined =>
    agent?.find(path) ?? root.find(`agents.defaults.${path}`);

  carry("timezone", ofAgent("userTimezone"));
  carry(
    "assistant.name",
    agent?.find("identity.name") ?? root.find("identity.name", "ui.assistant.name"),
  );
  carry("assistant.instructions", ofAgent("systemPromptOverride"));
  carryModel(root, ofAgent, carry, context);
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

/** The agent that answers where no binding names another. */
function defaultAgent(root: SourceKey): SourceKey | undefined {
  const agents = root.find("agents.list", "agents.entries");
  const marked = agents?.keys.find((key) => Object(agents.value)[key]?.default === true);
  const key = marked ?? agents?.keys[0];
  const agent = key === undefined ? undefined : agents?.at(key);
  for (const name of ["id", "default"]) agent?.at(name);
  return agent;
}

function carryModel(
  root: SourceKey,
  ofAgent: (path: string) => SourceKey | undefined,
  carry: Carry,
  { note, readToken }: Context,
): void {
  const catalog = root.find("agents.defaults.models");
  /** A model is written as provider/id, as an alias, or as a bare Anthropic id. */
  const resolve = ({ text = "" }: SourceKey): { provider: string; id?: string } => {
    const aliased = catalog?.keys.find((ref) => Object(catalog.value)[ref]?.alias === text);
    const ref = (aliased ?? text).replace(/^(?=claude-)/, "anthropic/");
    const [, provider = "", id] = /^([\w-]+)\/([\w.:@/-]+)$/.exec(ref) ?? [];
    return { provider: provider.toLowerCase(), id };
  };
  const model = ofAgent("model");
  const primary = model?.text === undefined ? model?.find("primary") : model;
  const wanted = primary && resolve(primary).provider;
  // Another provider will do if it speaks Anthropic's Messages API.
  const isCompatible = root.find(`models.providers.${wanted}.api`)?.text === "anthropic-messages";
  const provider = isCompatible ? wanted : "anthropic";
  const idOf: Convert = (key) => {
    const ref = resolve(key);
    if (ref.provider === provider) return ref.id;
    note(key, `is not ${provider}/<id>, so the default model is used.`);
    return undefined;
  };

  carry("model.id", primary, idOf);
  const server = `models.providers.${provider}`;
  carry("model.baseUrl", root.find(`${server}.baseUrl`), (key) =>
    // The SDK adds /v1 by itself.
    readPublic(key, "ANTHROPIC_BASE_URL", readToken)?.replace(/\/v1\/?$/, ""),
  );
  carry("model.apiKey", root.find(`${server}.apiKey`), (key) =>
    readToken(key, "ANTHROPIC_API_KEY"),
  );
  carry("model.effort", ofAgent("thinkingDefault"), renamed({ minimal: "low" }));
  const ref = primary && `${provider}/${resolve(primary).id}`;
  const entry = ref && catalog?.keys.includes(ref) ? catalog.at(ref) : undefined;
  entry?.at("alias");
  carry("model.maxTokens", ofAgent("params.maxTokens") ?? entry?.find("params.maxTokens"));
  carry("compaction.model", ofAgent("compaction.model"), idOf);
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

/** Asks the config's own schema, which reads every value as text. A variable cannot be judged yet. */
function problemWith(path: string, value: unknown): string | undefined {
  if (typeof value === "string" && /(?<!\$)\$\{/.test(value)) return undefined;
  const trial: Tree = {};
  setAt(trial, path, typeof value === "object" ? value : String(value));
  return configSchema.safeParse(trial).error?.issues[0]?.message;
}

function setAt(tree: Tree, path: string, value: unknown): void {
  const [section = "", key] = path.split(".");
  tree[section] = key ? { ...Object(tree[section]), [key]: value } : value;
}
