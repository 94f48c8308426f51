/**
 * Keys that name other things in the config. They are read from the unchecked tree, so that a
 * mistake elsewhere does not hide theirs.
 */

import { nearest, recipientNames, suggest } from "@forkline/core";
import { CHAT } from "@forkline/plugin-webchat/protocol";
import { RESERVED_NAMES } from "../plugins/bundled.ts";
import { DEFAULT_ACCOUNT } from "./accounts.ts";
import type { Channels } from "./channels.ts";
import { textOf } from "./dependent-keys.ts";
import type { Source } from "./source.ts";
import { itemsOf, sectionOf } from "./tree.ts";
import type { LoadedConfig } from "./types.ts";

const ADDRESS = /^([\w-]+)\s*(?:\/([\w-]+))?:\s*([^\s,]+)$/;

function parseAddress(text: string): { channel: string; account?: string; id: string } | undefined {
  const [, channel, account, id] = ADDRESS.exec(text.trim()) ?? [];
  return channel && id ? { channel: channel.toLowerCase(), account, id } : undefined;
}

/** An identity or a job's target with its channel in lower case; a person's name as it is. */
export function normalAddress(text: string): string {
  const address = parseAddress(text);
  if (!address) return text;
  return `${address.channel}${address.account ? `/${address.account}` : ""}:${address.id}`;
}

export function checkPeople({ tree, problems }: Source, channels: Channels): void {
  const known = [...channels.listed.keys(), ...RESERVED_NAMES];
  const holders = new Map<string, string>();
  for (const [name, person] of Object.entries(sectionOf(tree.people))) {
    if (name.includes(":")) {
      problems.add(["people", name], "is not a name. Put channel:id under a name's identities.");
    }
    const { identities } = sectionOf(person);
    for (const [index, typed] of [identities ?? []].flat().entries()) {
      const path = ["people", name, "identities", ...(Array.isArray(identities) ? [index] : [])];
      const address = typeof typed === "string" ? parseAddress(typed) : undefined;
      if (!address || address.account) {
        problems.add(path, 'must be channel:id with no space, such as "telegram:1001".');
        continue;
      }
      // An identity may be for a channel that is not set up yet, so only a near miss is wrong.
      const meant = !known.includes(address.channel) && nearest(address.channel, known);
      if (meant) problems.add(path, `names an unknown channel. Did you mean "${meant}"?`);
      const identity = `${address.channel}:${address.id}`;
      const holder = holders.get(identity) ?? name;
      if (holder !== name)
        problems.add(path, `already belongs to ${holder}. Keep it in one person.`);
      holders.set(identity, holder);
    }
  }
}

function checkHomes({ tree, problems }: Source, channels: Channels): void {
  const people = Object.entries(sectionOf(tree.people)).map(([name, keys]) => ({
    name,
    home: textOf(sectionOf(keys).home),
    identities: itemsOf(sectionOf(keys).identities, []).map(({ text }) => normalAddress(text)),
  }));
  for (const { name, home } of people) {
    if (!home) continue;
    const identity = normalAddress(home).replace(/\/[^:]*/, "");
    const holder = people.find(({ identities }) => identities.includes(identity))?.name ?? name;
    const problem =
      holder === name
        ? chatProblem(home, channels)
        : `is the direct chat of ${holder}. Give a chat of ${name}'s.`;
    if (problem) problems.add(["people", name, "home"], problem);
  }
}

function checkDestinations({ tree, problems }: Source, channels: Channels): void {
  for (const [name, chat] of Object.entries(sectionOf(tree.destinations))) {
    const path = ["destinations", name];
    if (name.includes(":")) problems.add(path, 'is not a name. Write name: "channel:chat".');
    if (name in sectionOf(tree.people)) problems.add(path, "is a person's name. Choose another.");
    const problem = typeof chat === "string" && chatProblem(chat, channels);
    if (problem) problems.add(path, problem);
  }
}

export function checkTargets(source: Source, channels: Channels): void {
  const { tree, problems } = source;
  const people = Object.keys(sectionOf(tree.people));
  const names = [...people, ...Object.keys(sectionOf(tree.destinations))];
  checkHomes(source, channels);
  checkDestinations(source, channels);
  for (const kind of ["routines", "webhooks"]) {
    for (const [name, job] of Object.entries(sectionOf(tree[kind]))) {
      const { to, notify } = sectionOf(job);
      const problem = typeof to === "string" && targetProblem(to.trim(), names, channels);
      if (problem) problems.add([kind, name, "to"], problem);
      for (const { text, path } of itemsOf(notify, [kind, name, "notify"])) {
        if (people.includes(text)) continue;
        problems.add(path, `is not a name under people. ${suggest(text, people)}`);
      }
    }
  }
}

/** The same check for a `to` that a command or a program gives. */
export function whyNoTarget(
  { core, plugins, accounts }: LoadedConfig,
  to: string,
): string | undefined {
  const listed = new Map([...plugins.keys()].map((name) => [name, true]));
  const problem = targetProblem(to.trim(), recipientNames(core), { listed, plugins, accounts });
  return problem && `"${to}": ${problem}`;
}

type KnownChannels = Omit<Channels, "rules">;

function targetProblem(to: string, names: string[], channels: KnownChannels): string | undefined {
  if (names.includes(to)) return undefined;
  if (parseAddress(to)) return chatProblem(to, channels);
  return `must be channel:chat, or a name under people or destinations. ${suggest(to, names)}`;
}

function chatProblem(chat: string, channels: KnownChannels): string | undefined {
  const address = parseAddress(chat);
  if (!address) return 'must be channel:chat or channel/account:chat, such as "slack:C0OPS".';
  const { channel, account = DEFAULT_ACCOUNT } = address;
  if (!channels.listed.has(channel)) {
    return `names a channel that is not set up. ${suggest(channel, [...channels.listed.keys()])}`;
  }
  if (!channels.listed.get(channel)) return `${channel} is disabled. Enable it, or send elsewhere.`;
  if (channels.plugins.get(channel)?.id === "webchat" && address.id !== CHAT.chatId) {
    return `names no chat. The web chat has one: write ${channel}:${CHAT.chatId}.`;
  }
  const ids = channels.accounts.filter((one) => one.channel === channel).map(({ id }) => id);
  // A channel with no accounts failed to load, which is reported already.
  if (ids.length === 0 || ids.includes(account)) return undefined;
  return `${channel} has no account "${account}". Write ${channel}/<account>:<chat>. ${suggest(account, ids)}`;
}
