/** Making conversations, and forks of them. */
import type { Context } from "../kernel/context.ts";
import type { Conversation, ConversationBase } from "../records/conversations.ts";
import { newId } from "../support/ids.ts";

type HasTime = Pick<Context, "now">;

/** The fields that every new conversation starts with. Spread it beside its `kind`. */
export function newConversation({ now }: HasTime, scope: string): ConversationBase {
  const at = now();
  return { id: newId(), scope, at, activeAt: at };
}

/**
 * The one fork mechanism: a new head on an old entry. The parent is not touched. The fork keeps
 * what shapes the parent's requests, so that the prompt cache serves it.
 */
export const forkOf = (
  ctx: HasTime,
  parent: Conversation,
  entryId = parent.settled,
): ConversationBase => ({
  ...newConversation(ctx, parent.scope),
  head: entryId,
  settled: entryId,
  origin: { conversationId: parent.id, entryId },
  model: parent.model,
  refusedFiles: parent.refusedFiles,
});

/** For an id that another row holds. Only erasing removes a conversation. */
export async function conversationById(
  { store }: Pick<Context, "store">,
  id: string,
): Promise<Conversation> {
  const conversation = await store.get("conversations", id);
  if (!conversation) throw new Error(`The store has no conversation ${id}`);
  return conversation;
}
