/** Mentions that notify. Discord pings only the ids that a message lists in `allowed_mentions`. */
import type { Mentioned, Rendered } from "@forkline/sdk";

export function mention(people: Mentioned[], { text }: Rendered): Rendered {
  const users = people.map(({ id }) => id).filter((id) => /^\d+$/.test(id));
  const line = users.map((id) => `<@${id}>`).join(" ");
  return { text: `${line}\n${text}`.trim(), extra: { users } };
}

export const mentionedIn = ({ extra }: Rendered): string[] | undefined =>
  (extra as { users?: string[] } | undefined)?.users;
