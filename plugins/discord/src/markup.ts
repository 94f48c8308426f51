/** Discord's `<…>` markup for people, roles, channels, emoji, commands and times. */
import type { APIUser } from "discord.js";

/** What the markup in a message refers to. */
export interface Names {
  /** The ids by which the assistant can be mentioned. */
  self: { userId: string; roleId?: string };
  /** The names of roles and channels, by id. */
  byId: ReadonlyMap<string, string>;
}

/** Matches code too, so that the markup inside code is left as written. */
const MARKUP =
  /```[\s\S]*?```|``.+?``|`[^`]+`|<(@[!&]?|#|a?:\w+:|\/[^<>:]+:|t:)(-?\d+)(?::\w)?>( ?)/g;

export function nameOf(user: APIUser): string {
  return user.global_name || user.username;
}

/** The ids in a text's markup that starts with one of these prefixes, such as `#`. */
export function idsIn(text: string, ...prefixes: string[]): string[] {
  const matches = [...text.matchAll(MARKUP)].filter(([, prefix = ""]) => prefixes.includes(prefix));
  return [...new Set(matches.map(([, , id = ""]) => id))];
}

/** Writes markup as people see it, and removes mentions of the assistant. Unknown ids are kept. */
export function decodeMarkup(text: string, users: APIUser[], { self, byId }: Names): string {
  return text.replace(MARKUP, (written, prefix: string | undefined, id: string, space: string) => {
    if (!prefix) return written;
    const user = users.find((mentioned) => mentioned.id === id);
    if (prefix.startsWith("@") && (id === self.roleId || (user && id === self.userId))) return "";
    const shown = decode(prefix, id, user ? nameOf(user) : byId.get(id));
    return shown ? shown + space : written;
  });
}

function decode(prefix: string, id: string, name: string | undefined): string | undefined {
  if (prefix === "t:") return new Date(Number(id) * 1000).toJSON()?.replace(".000", "");
  if (prefix.startsWith("/")) return prefix.slice(0, -1);
  if (prefix.endsWith(":")) return prefix.replace(/^a/, "");
  return name && prefix.charAt(0) + name;
}
