import { SetupError } from "@forkline/sdk";
import JSON5 from "json5";
import { stringify } from "yaml";
import { giveMcpTools } from "./agents.ts";
import { importBindings } from "./bindings.ts";
import { type ImportedChannel, importChannel } from "./channel.ts";
import { importGeneral } from "./general.ts";
import { importMcpServers } from "./mcp.ts";
import { PLATFORMS, senderIdOf } from "./platforms.ts";
import { modelReader } from "./providers.ts";
import { type Note, SourceKey } from "./source-key.ts";
import { tokenReader } from "./tokens.ts";

export interface Imported {
  yaml: string;
  /** What was changed or left out, and what to do about it; each starts with the key it is about. */
  notes: string[];
}

/** Translates OpenClaw's config. No token is copied, and nobody is let in who was not before. */
export function importOpenClaw(json5Text: string): Imported {
  const root = new SourceKey(parse(json5Text));
  const notes = new Set<string>();
  const note: Note = (where, message) => notes.add(`${where.path}: ${message}`);

  const written = root.at("channels");
  const context = {
    defaults: written.at("defaults"),
    note,
    readToken: tokenReader(json5Text, note),
  };
  const channels = new Map(
    PLATFORMS.filter(({ name }) => written.at(name).isSet).map((platform) => [
      platform.name,
      importChannel(written.at(platform.name), platform, context),
    ]),
  );
  const models = modelReader(root, context);
  const general = importGeneral(root, context, models);
  const mcpServers = importMcpServers(root, context);
  giveMcpTools(root, general, [...mcpServers.keys()], note);
  importBindings(root, channels, note);
  const people = readPeople(root.at("session").at("identityLinks"), channels, note);
  const providers = models.providers();
  for (const path of root.unread()) notes.add(`${path}: has no equivalent, and is left out.`);

  const config = {
    ...general,
    ...(providers.size > 0 && { providers }),
    ...(people.size > 0 && { people }),
    channels: new Map([...channels].map(([name, { section }]) => [name, section])),
    ...(mcpServers.size > 0 && { mcpServers }),
  };
  return { yaml: stringify(config, { aliasDuplicateObjects: false }), notes: [...notes] };
}

function parse(text: string): unknown {
  let value: unknown;
  try {
    value = JSON5.parse(text);
  } catch (error) {
    const { lineNumber, columnNumber } = error as { lineNumber: number; columnNumber: number };
    throw new SetupError(
      `The file is not valid JSON5 at line ${lineNumber}, column ${columnNumber}. Check the commas, quotes and brackets there.`,
    );
  }
  if (typeof value === "object" && value !== null && !Array.isArray(value)) return value;
  throw new SetupError("The file is not an OpenClaw config: at line 1 it must open with {.");
}

function readPeople(
  links: SourceKey,
  channels: Map<string, ImportedChannel>,
  note: Note,
): Map<string, { identities: string[] }> {
  const people = new Map<string, { identities: string[] }>();
  const linked = new Set<string>();
  for (const [name, list] of links.entries()) {
    const identities: string[] = [];
    for (const item of list.items()) {
      const identity = allowedIdentity(item.text ?? "", channels);
      if (!identity) {
        note(item, "is left out, since its channel did not allow it on every account.");
      } else if (linked.has(identity)) {
        note(item, "is left out, since it is linked already.");
      } else {
        linked.add(identity);
        identities.push(identity);
      }
    }
    if (identities.length === 0) continue;
    let free = name.replace(/[^\p{L}\p{N} ._-]/gu, "-").trim() || "person";
    while (people.has(free) || free in Object.prototype) free += "-2";
    if (free !== name) note(list, `is renamed to ${free}.`);
    people.set(free, { identities });
  }
  if (people.size > 0)
    note(links, "nobody is an owner yet. Add owner: true to yourself in people.");
  return people;
}

function allowedIdentity(text: string, channels: Map<string, ImportedChannel>): string | undefined {
  const platform = PLATFORMS.find(({ name }) => text.toLowerCase().startsWith(`${name}:`));
  const id = platform && senderIdOf(text, platform);
  if (!platform || !id || id === "*") return undefined;
  return channels.get(platform.name)?.admits(id) ? `${platform.name}:${id}` : undefined;
}
