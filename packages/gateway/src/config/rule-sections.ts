/** Walks the sections that hold a place's rules: each channel, account and entry of `chats`. */
import type { Channels } from "./channels.ts";
import type { Path } from "./problems.ts";
import type { Source } from "./source.ts";
import { type Section, sectionOf } from "./tree.ts";

export interface RuleSection {
  channel: string;
  path: Path;
  /** Unchecked, and without the keys that the plugin declares as its own. */
  section: Section;
  isChat: boolean;
}

function withChats(channel: string, path: Path, all: Section, ownKeys: string[]): RuleSection[] {
  const section = Object.fromEntries(Object.entries(all).filter(([key]) => !ownKeys.includes(key)));
  const chats = Object.entries(sectionOf(all.chats)).map(([id, chat]) => ({
    channel,
    path: [...path, "chats", id],
    section: sectionOf(chat),
    isChat: true,
  }));
  return [{ channel, path, section, isChat: false }, ...chats];
}

/** Disabled channels and accounts are left out. */
export function ruleSections({ tree }: Source, channels: Channels): RuleSection[] {
  return Object.entries(sectionOf(tree.channels)).flatMap(([key, written]) => {
    const channel = key.toLowerCase();
    const plugin = channels.plugins.get(channel);
    if (!plugin) return [];
    const ownKeys = Object.keys(plugin.settings ?? {});
    const section = sectionOf(written);
    const accounts = Object.entries(sectionOf(section.accounts)).filter(([id]) =>
      channels.accounts.some((account) => account.channel === channel && account.id === id),
    );
    return [
      ...withChats(channel, ["channels", key], section, ownKeys),
      ...accounts.flatMap(([id, account]) =>
        withChats(channel, ["channels", key, "accounts", id], sectionOf(account), ownKeys),
      ),
    ];
  });
}
