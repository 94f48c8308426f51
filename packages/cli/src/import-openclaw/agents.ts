/** OpenClaw's agents. The default one becomes `assistant`, and each other an entry of `assistants`. */
import { DEFAULT_ASSISTANT, DEFAULT_CONFIG } from "@forkline/core";
import { type Convert, carrierInto, renamed, type Tree } from "./carry.ts";
import { type Note, SourceKey } from "./source-key.ts";

interface Agent {
  /** As bindings name it, in lower case. */
  id: string;
  /** Its name in the new config. */
  name: string;
  key: SourceKey;
}

const agentsKey = (root: SourceKey): SourceKey | undefined =>
  root.find("agents.list", "agents.entries");

function defaultKeyOf(agents: SourceKey | undefined): string | undefined {
  const marked = agents?.keys.find((key) => Object(agents.value)[key]?.default === true);
  return marked ?? agents?.keys[0];
}

/** The agent that answers where no binding names another. */
export function defaultAgent(root: SourceKey): SourceKey | undefined {
  const agents = agentsKey(root);
  const key = defaultKeyOf(agents);
  const agent = key === undefined ? undefined : agents?.at(key);
  for (const name of ["id", "default"]) agent?.at(name);
  return agent;
}

/** Passes over an agent that has only an id and that no binding names, since nothing of it would be left. */
export function agentsIn(root: SourceKey): Agent[] {
  const agents = agentsKey(root);
  if (!agents) return [{ id: "main", name: DEFAULT_ASSISTANT, key: new SourceKey({}) }];
  // A copy is read, so that what is passed over still counts as unread.
  const copy = new SourceKey(root.value);
  const bindings = copy.at("bindings").items();
  const bound = bindings.map((binding) => binding.at("agentId").text?.toLowerCase());
  const taken = new Set([DEFAULT_ASSISTANT]);
  return (agentsKey(copy)?.entries() ?? []).flatMap(([index, written]) => {
    const id = (written.at("id").text ?? index).toLowerCase();
    if (index === defaultKeyOf(agents)) {
      return { id, name: DEFAULT_ASSISTANT, key: agents.at(index) };
    }
    if (written.keys.every((key) => key === "id") && !bound.includes(id)) return [];
    let name = id.replace(/[^\w-]/g, "-").slice(0, 50) || "agent";
    while (taken.has(name) || name in Object.prototype) name += "-2";
    taken.add(name);
    return { id, name, key: agents.at(index) };
  });
}

const primaryOf = (model: SourceKey | undefined): SourceKey | undefined =>
  model?.text === undefined ? model?.find("primary") : model;

/**
 * There an agent inherits from `agents.defaults`, and here from the default assistant. So where the
 * default agent has a value of its own, each other agent gets the one that it had.
 */
export function carryAgents(root: SourceKey, config: Tree, modelId: Convert, note: Note): void {
  const main = defaultAgent(root);
  const others = agentsIn(root).filter(({ name }) => name !== DEFAULT_ASSISTANT);
  if (others.length === 0) return;
  const assistants: Record<string, Tree> = {};
  config.assistants = assistants;
  const carry = carrierInto(config, note);
  for (const { id, name, key } of others) {
    const ofAgent = (path: string): SourceKey | undefined =>
      key.find(path) ?? (main?.find(path) && root.find(`agents.defaults.${path}`));
    const ours = (path: string): string => `assistants.${name}.${path}`;
    for (const read of ["id", "default"]) key.at(read);
    if (name !== id) note(key, `is renamed to ${name}.`);
    assistants[name] = {
      name,
      ...(main?.find("systemPromptOverride") && { instructions: "" }),
      ...(main?.find("model") && { model: DEFAULT_CONFIG.model.id }),
    };
    carry(ours("name"), key.find("identity.name", "name"));
    carry(ours("instructions"), ofAgent("systemPromptOverride"));
    carry(ours("model"), primaryOf(ofAgent("model")), modelId);
    carry(ours("effort"), ofAgent("thinkingDefault"), renamed({ minimal: "low" }));
    carry(ours("maxTokens"), ofAgent("params.maxTokens"));
  }
}

/** There every agent has the MCP servers' tools, unless its own `tools` key restricts it. */
export function giveMcpTools(root: SourceKey, config: Tree, servers: string[], note: Note): void {
  const assistants = Object(config.assistants) as Record<string, Tree | undefined>;
  for (const { name, key } of agentsIn(root)) {
    const [assistant, own] = [assistants[name], key.find("tools")];
    const where = assistant ? `assistants.${name}.tools` : "assistant.tools";
    if (own) {
      note(own.skip(), `is left out, since tools have other names here. List them under ${where}.`);
      if (!assistant) config.assistant = { ...Object(config.assistant), tools: [] };
    } else if (assistant && servers.length > 0) {
      assistant.tools = servers.map((server) => `${server}__*`);
    }
  }
}
