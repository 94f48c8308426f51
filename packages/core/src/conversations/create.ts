import type { Core } from "../core.ts";
import type { Conversation } from "../records/history.ts";
import { newId } from "../support/ids.ts";

type Settings = Pick<Conversation, "kind"> & Partial<Conversation>;

export function newConversation(core: Core, scope: string, settings: Settings): Conversation {
  const at = core.clock.now();
  return { id: newId(), scope, at, activeAt: at, ...settings };
}

/**
 * The one fork mechanism: a new head on an old entry. The parent is not touched. The fork keeps
 * what shapes the parent's requests, so that the prompt cache serves it.
 */
export function forkOf(
  core: Core,
  parent: Conversation,
  settings: Settings,
  entryId = parent.settled,
): Conversation {
  return newConversation(core, parent.scope, {
    head: entryId,
    settled: entryId,
    origin: { conversationId: parent.id, entryId },
    model: parent.model,
    refusedFiles: parent.refusedFiles,
    ...settings,
  });
}

/** For an id that another row holds. Conversations are never removed. */
export async function conversationById(core: Core, id: string): Promise<Conversation> {
  const conversation = await core.store.get("conversations", id);
  if (!conversation) throw new Error(`The store has no conversation ${id}`);
  return conversation;
}

export const titleOf = (conversation: Conversation): string => conversation.title ?? "Untitled";

/** Forks and jobs end; these do not, so a place can be bound to them. */
export const canBeHome = ({ kind }: Conversation): boolean =>
  kind === "home" || kind === "branch" || kind === "split";
