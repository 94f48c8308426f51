/** Chooses the `shownIn` of a link. */
import { withAssistant } from "../../access/assistants.ts";
import type { Context } from "../../kernel/context.ts";
import { isMain } from "../../records/conversations.ts";
import type { Part } from "../../records/messages.ts";
import { type PersonAt, scopeOf } from "../../records/route.ts";
import { bindingAt, currentConversation } from "../../routing/binding.ts";

/** The id of the conversation that the chat is in, or its scope while it has none. */
export async function conversationOnShow(ctx: Context, person: PersonAt): Promise<string> {
  // A job may be another assistant's than the chat's own.
  const at = withAssistant(ctx.config(), person);
  const binding = await bindingAt(ctx, at);
  return binding.isNew ? scopeOf(at) : currentConversation(binding).id;
}

/** A turn's notice stays with that turn. Questions and jobs' messages go where the person is. */
export async function conversationToShow(
  ctx: Context,
  { route, source, turnId }: Part,
): Promise<string> {
  const id = source.conversationId ?? (await ctx.store.get("turns", turnId))?.conversationId;
  const own = id && !source.questionId ? await ctx.store.get("conversations", id) : undefined;
  const isChat = own?.scope === scopeOf(route) && (isMain(own) || own.kind === "fork");
  return isChat ? own.id : conversationOnShow(ctx, route);
}
