import type { Sender } from "@forkline/sdk";
import type { Chat, User } from "grammy/types";

/** A username can pass to someone else, so it is no alias. */
export function senderOf(author: User | Chat): Sender {
  return {
    id: String(author.id),
    name: nameOf(author),
    isBot: "is_bot" in author && author.is_bot,
  };
}

export function nameOf(author: User | Chat): string {
  if ("title" in author && author.title) return author.title;
  return [author.first_name, author.last_name].filter(Boolean).join(" ") || String(author.id);
}
