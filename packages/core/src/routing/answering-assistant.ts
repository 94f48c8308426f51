/**
 * Which assistant takes a message: the chat's own, with one exception. A routine or webhook that names
 * another assistant is a guest in a direct chat, and a reply resumes it as it would any job. In a
 * group that would hand the guest's tools to everyone there, so the chat's own assistant answers.
 */
import type { MessageId } from "@forkline/sdk";
import { configuredAssistants, withAssistant } from "../access/assistants.ts";
import { findResumeTarget, hasExpired } from "../fork-tracking/resume-target.ts";
import type { Context } from "../kernel/context.ts";
import type { MessageLink } from "../records/messages.ts";
import { messageKey, type PersonAt } from "../records/route.ts";
import { bindingAt } from "./binding.ts";

export async function withAnsweringAssistant(
  ctx: Context,
  at: PersonAt,
  { repliesTo, root }: { repliesTo?: MessageId; root?: MessageId } = {},
): Promise<PersonAt> {
  const own = withAssistant(ctx.config(), at);
  const others = configuredAssistants(ctx.config())
    .filter((assistant) => assistant !== own.assistant)
    .map((assistant) => ({ ...at, assistant }));
  if (at.place.chatType !== "direct" || others.length === 0) return own;
  for (const guest of others) {
    if ((await bindingAt(ctx, guest)).fork?.isGuest) return guest;
  }
  const linkOf = async (id?: MessageId): Promise<MessageLink | undefined> =>
    id === undefined ? undefined : ctx.store.get("links", messageKey(at, id));
  const links = { repliesTo: await linkOf(repliesTo), root: await linkOf(root) };
  for (const guest of others) {
    const target = await findResumeTarget(ctx, guest, links);
    if (target?.source.isGuest && !hasExpired(ctx, target)) return guest;
  }
  return own;
}
