/** Finds entries of `allowFrom` and `identities` that let nobody in. The config is valid all the same. */
import { type Config, didYouMean, layersAt, ROLE_PREFIX } from "@forkline/core";
import type { ChannelPlugin } from "@forkline/sdk";
import { allowListEntry, type Channels } from "./channels.ts";
import type { Problem } from "./problems.ts";
import { normalAddress } from "./references.ts";
import { type RuleSection, ruleSections } from "./rule-sections.ts";
import type { Source } from "./source.ts";
import { itemsOf, sectionOf } from "./tree.ts";

/** A plugin that serves several platforms knows the form of ids only for an account. */
const pluginAt = ({ accounts, plugins }: Channels, channel: string): ChannelPlugin | undefined =>
  accounts.find((account) => account.channel === channel)?.plugin ?? plugins.get(channel);

function whyNoId(
  channel: string,
  plugin: ChannelPlugin | undefined,
  id: string,
): string | undefined {
  const format = plugin?.idFormat;
  if (!format || id.search(format.sender) >= 0) return undefined;
  return `cannot be an id on ${channel}, so it matches nobody. ${format.hint}`;
}

function whyNoRole(
  channel: string,
  plugin: ChannelPlugin | undefined,
  id: string,
): string | undefined {
  const format = plugin?.idFormat;
  if (!format) return undefined;
  if (!format.role) return `matches nobody, since ${channel} has no roles. List each person's id.`;
  if (id.search(format.role) >= 0) return undefined;
  return `cannot be a role's id on ${channel}, so it matches nobody. ${format.hint}`;
}

/** A chat's list only narrows, so a sender in it has to be let in by something else as well. */
function whyNotLetIn(
  config: Config,
  { accounts }: Channels,
  { channel, path }: RuleSection,
  entry: string,
): string | undefined {
  const place = { chatId: String(path.at(-1)), chatType: "group" } as const;
  const rules = accounts
    .filter((account) => account.channel === channel)
    .flatMap(({ id }) => layersAt(config, { channel, accountId: id, place }));
  const listed = [
    ...rules.flatMap(({ rules, isChat }) => (isChat ? [] : (rules.allowFrom ?? []))),
    ...Object.values(config.people)
      .flatMap(({ identities }) => identities)
      .map((identity) => allowListEntry(channel, identity)),
  ];
  const mayBeLetIn =
    listed.some((each) => each === entry || each.startsWith(ROLE_PREFIX)) ||
    rules.some(({ rules }) => rules.groupPolicy === "open");
  if (mayBeLetIn) return undefined;
  return "lets nobody in, since a chat's allowFrom only narrows. Unless they are paired or under people, add it to the channel's allowFrom, or set groupPolicy: open on this chat.";
}

function entryWarning(
  config: Config,
  channels: Channels,
  section: RuleSection,
  entry: string,
): string | undefined {
  const { channel, isChat } = section;
  const plugin = pluginAt(channels, channel);
  const people = Object.keys(config.people);
  if (isChat && people.includes(entry)) return undefined;
  const malformed = entry.startsWith(ROLE_PREFIX)
    ? whyNoRole(channel, plugin, entry.slice(ROLE_PREFIX.length))
    : whyNoId(channel, plugin, entry);
  if (!isChat) return malformed;
  if (!malformed) return whyNotLetIn(config, channels, section, entry);
  return [malformed, didYouMean(entry, people)].filter(Boolean).join(" ");
}

export function idWarnings(source: Source, channels: Channels, config: Config): Problem[] {
  const ofLists = ruleSections(source, channels).flatMap((rules) =>
    itemsOf(rules.section.allowFrom, [...rules.path, "allowFrom"]).map(({ text, path }) => ({
      path,
      warning: entryWarning(config, channels, rules, allowListEntry(rules.channel, text)),
    })),
  );
  const ofPeople = Object.entries(sectionOf(source.tree.people)).flatMap(([name, person]) =>
    itemsOf(sectionOf(person).identities, ["people", name, "identities"]).map(({ text, path }) => {
      const [channel = "", id = ""] = normalAddress(text).split(/:(.*)/);
      return { path, warning: whyNoId(channel, pluginAt(channels, channel), id) };
    }),
  );
  return [...ofPeople, ...ofLists]
    .flatMap(({ path, warning }) => (warning ? source.problems.describe(path, warning) : []))
    .sort((a, b) => a.line - b.line);
}
