/**
 * Keys that name other things in the config. They are read from the unchecked tree, so that a
 * mistake elsewhere does not hide theirs.
 */

import { nearest, suggest } from "@forkline/core";
import { CHAT } from "@forkline/plugin-webchat/protocol";
import { RESERVED_NAMES } from "../plugins/bundled.ts";
import { DEFAULT_ACCOUNT } from "./accounts.ts";
import type { Channels } from "./channels.ts";
import type { Source } from "./source.ts";
import { sectionOf } from "./tree.ts";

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

export function checkTargets({ tree, problems }: Source, channels: Channels): void {
  const people = Object.keys(sectionOf(tree.people));
  for (const kind of ["routines", "webhooks"]) {
    for (const [name, job] of Object.entries(sectionOf(tree[kind]))) {
      const { to } = sectionOf(job);
      const problem = typeof to === "string" && targetProblem(to.trim(), people, channels);
      if (problem) problems.add([kind, name, "to"], problem);
    }
  }
}

function targetProblem(to: string, people: string[], channels: Channels): string | undefined {
  if (people.includes(to)) return undefined;
  const address = parseAddress(to);
  if (!address) return `must be channel:chat, or a name under people. ${suggest(to, people)}`;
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
