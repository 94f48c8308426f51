/** Mentions that notify. They get a block of their own, so that the text's escaping stays whole. */
import type { Mentioned, Rendered } from "@forkline/sdk";

/** The bytes that a mention adds to a message's notification text. */
const MENTION_BYTES = 32;

export function mention(people: Mentioned[], content: Rendered): Rendered {
  const { text, size = text.length, extra } = content;
  const users = people.map(({ id }) => id).filter((id) => /^\w+$/.test(id));
  return { text, size: size + users.length * MENTION_BYTES, extra: { ...Object(extra), users } };
}

export const mentionedIn = ({ extra }: Rendered): string[] =>
  (extra as { users?: string[] } | undefined)?.users ?? [];
