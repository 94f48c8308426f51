/** Built-in tools, module tools, workers and MCP tools share one set of names. */
import { didYouMean, type Worker } from "@forkline/core";
import { MAX_SERVER_NAME_LENGTH, prefixOf, VALID_NAME } from "./mcp/names.ts";
import type { Defined } from "./modules/load.ts";

interface Names {
  tools: Defined<{ name: string }>[];
  workers: Defined<Worker>[];
  builtIn: string[];
  replaceable: string[];
  servers: string[];
  /** The keys of `tools.approval`. */
  rules: string[];
}

export function checkNames(names: Names): string[] {
  return [...checkServers(names.servers), ...checkDefinitions(names), ...checkReferences(names)];
}

/** Whether an entry of a worker's `tools`, which may end in `*`, stands for a name. */
export function matchesPattern(pattern: string, name: string): boolean {
  return pattern.endsWith("*") ? name.startsWith(pattern.slice(0, -1)) : name === pattern;
}

function* checkServers(servers: string[]): Generator<string> {
  for (const [index, server] of servers.entries()) {
    if (server.length > MAX_SERVER_NAME_LENGTH) {
      yield `The MCP server "${server}" has too long a name. Use ${MAX_SERVER_NAME_LENGTH} characters at most.`;
    }
    for (const other of servers.slice(0, index)) {
      const [a, b] = [prefixOf(server), prefixOf(other)];
      if (a.startsWith(b) || b.startsWith(a)) {
        yield `The MCP servers "${other}" and "${server}" could give two tools one name. Rename one.`;
      }
    }
  }
}

function* checkDefinitions({ tools, workers, builtIn, servers }: Names): Generator<string> {
  const owners = new Map(builtIn.map((name) => [name, "a built-in tool"]));
  const definitions = [
    ...tools.map((tool) => ({ ...tool, kind: "tool" })),
    ...workers.map((worker) => ({ ...worker, kind: "worker" })),
  ];
  for (const { item, source, kind } of definitions) {
    const subject = `The ${kind} "${item.name}" in ${source}`;
    const owner = owners.get(item.name);
    const server = servers.find((name) => item.name.startsWith(prefixOf(name)));
    if (!VALID_NAME.test(item.name)) {
      yield `${subject} has an invalid name. Use 1 to 64 letters, digits, _ and -.`;
    } else if (owner) {
      yield `${subject} has the name of ${owner}. Rename it.`;
    } else if (server) {
      yield `${subject} is named like a tool of the MCP server "${server}". Rename it.`;
    } else {
      owners.set(item.name, `a ${kind} in ${source}`);
    }
  }
}

/** The names that a config may refer to. */
export interface KnownNames {
  names: string[];
  servers: string[];
}

/** The sentence that names the fix, or undefined if the name or pattern stands for a tool. */
export function adviceForUnknownTool(wanted: string, known: KnownNames): string | undefined {
  const names = [...new Set(known.names)];
  const prefixes = known.servers.map(prefixOf);
  if (prefixes.some((prefix) => wanted.startsWith(prefix))) return undefined;
  if ([...names, ...prefixes].some((name) => matchesPattern(wanted, name))) return undefined;
  const rest = wanted.match(/__(.+)/)?.[1] ?? "*";
  return (
    didYouMean(wanted, [...names, ...prefixes.map((prefix) => prefix + rest)]) ??
    `It may name ${[...names, ...prefixes.map((prefix) => `${prefix}*`)].join(", ")}.`
  );
}

function* checkReferences(names: Names): Generator<string> {
  const { tools, workers, builtIn, replaceable, servers, rules } = names;
  const defined = [...tools, ...workers].map(({ item }) => item.name);
  const known = { names: [...builtIn, ...replaceable, ...defined], servers };
  const lists = workers.map(({ item, source }) => ({
    subject: `The worker "${item.name}" in ${source}`,
    names: [...item.tools, ...Object.keys(item.approval ?? {})],
  }));
  for (const { subject, names: listed } of [
    { subject: "tools.approval", names: rules },
    ...lists,
  ]) {
    for (const wanted of new Set(listed)) {
      const fix = adviceForUnknownTool(wanted, known);
      if (fix) yield `${subject} names the unknown tool "${wanted}". ${fix}`;
    }
  }
}
