/** Slack's own markup: `<…>` holds a mention or a link, so `&`, `<` and `>` travel as entities. */

const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;" };
const CHARACTERS: Record<string, string> = { "&amp;": "&", "&lt;": "<", "&gt;": ">" };
const TOKEN = /<([^<>|]+)(?:\|([^<>]*))?>/g;
const USER = /<@(\w+)(?:\|[^<>]*)?>/g;
const UNNAMED = /<(?:@(\w+)(?:\|[^<>]*)?|#(\w+)\|?)>/g;

/** Escapes text, so that Slack shows it as written and notifies nobody. */
export function escapeText(text: string): string {
  return text.replace(/[&<>]/g, (character) => ENTITIES[character] ?? character);
}

/** The ids of the people that a text mentions. */
export function mentionsIn(text: string): string[] {
  return [...new Set(Array.from(text.matchAll(USER), ([, id = ""]) => id))];
}

/** The ids whose names a text needs: people, and the channels that Slack gave no label. */
export function idsIn(text: string): string[] {
  return Array.from(text.matchAll(UNNAMED), ([, user, channel = ""]) => user ?? channel);
}

/** Removes one user's mentions, with the space after each and the comma or colon of an address. */
export function withoutMention(text: string, userId: string): string {
  const token = `<@${userId}(?:\\|[^<>]*)?>`;
  // A mention in bold or italics goes with its marks.
  const mention = `(?:\\*\\*${token}\\*\\*|_${token}_|${token})`;
  return text.replace(new RegExp(`^${mention}[:,]|${mention} ?`, "g"), "").trim();
}

/** Turns Slack's markup back into what the person wrote. */
export function decodeText(text: string, names: ReadonlyMap<string, string>): string {
  return text
    .replace(TOKEN, (_, target: string, label?: string) => decodeToken(target, label, names))
    .replace(/&(?:amp|lt|gt);/g, (entity) => CHARACTERS[entity] ?? entity);
}

function decodeToken(
  target: string,
  label: string | undefined,
  names: ReadonlyMap<string, string>,
): string {
  const id = target.slice(1);
  if (target.startsWith("@")) return `@${escapeText(names.get(id) ?? "") || label || id}`;
  if (target.startsWith("#")) return `#${label || escapeText(names.get(id) ?? id)}`;
  if (target.startsWith("!")) return id.includes("^") && label ? label : `@${id}`;
  if (!label) return target;
  // Slack links a typed "example.org" or an address by putting a scheme in front of it.
  const typed = label === target || label === target.replace(/^\w+:(\/\/)?/, "");
  return typed ? label : `${label} (${target})`;
}
