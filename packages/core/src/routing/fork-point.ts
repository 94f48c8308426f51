/** Where a branch or a fork that a person asks for starts, and which thread it gets. */
import { capabilitiesAt } from "../channels/accounts.ts";
import { type OpenedThread, openThread } from "../channels/threads.ts";
import type { UserAction } from "../kernel/command.ts";
import type { Context, DecisionContext } from "../kernel/context.ts";
import type { Conversation } from "../records/conversations.ts";
import type { Entry } from "../records/entries.ts";
import type { MessageLink } from "../records/messages.ts";
import { messageKey, placeKey } from "../records/route.ts";
import type { PlaceBinding } from "./binding.ts";

interface ForkPoint {
  parent: Conversation;
  entryId?: string;
}

/** In a thread under a message, a command replies to that message only if it is the thread's first. */
async function repliedTo(ctx: Context, action: UserAction): Promise<MessageLink | undefined> {
  const { asked, repliesTo } = action;
  const { threadId } = asked.place;
  if (repliesTo || !threadId || !capabilitiesAt(ctx, asked).threadsUnderMessages) return repliesTo;
  const [earlier] = await ctx.store.find("links", { placeKey: placeKey(asked) }, { limit: 1 });
  return earlier ? undefined : ctx.store.get("links", messageKey(asked, threadId));
}

/** Moves past an entry's tool results. Without them its calls would seem never to have run. */
async function afterResults(ctx: Context, entry: Entry, { head }: Conversation): Promise<Entry> {
  const hasResults =
    entry.kind === "result" || (entry.kind === "assistant" && entry.calls.length > 0);
  if (!hasResults || !head) return entry;
  const path = await ctx.store.path(head, "whole");
  let last: Entry = entry;
  for (const next of path.slice(entry.depth + 1)) {
    if (next.kind !== "result" || next.parentId !== last.id) break;
    last = next;
  }
  return last;
}

/** A notice or a command is no entry. In a hosted chat it stands for the entry that is shown above it. */
async function pointAbove(
  ctx: Context,
  { shownIn, at }: MessageLink,
): Promise<ForkPoint | undefined> {
  const parent = shownIn ? await ctx.store.get("conversations", shownIn) : undefined;
  const path = parent?.head ? await ctx.store.path(parent.head, "whole") : [];
  const entry = path.findLast((each) => each.at <= at);
  return parent && entry && { parent, entryId: (await afterResults(ctx, entry, parent)).id };
}

/** The entry that the command points at, if it is in the place's scope; else the last finished turn. */
export async function forkPoint(
  ctx: Context,
  { home, idleFork }: PlaceBinding,
  action: UserAction,
): Promise<ForkPoint> {
  const link = action.entryId ? undefined : await repliedTo(ctx, action);
  const above = link && !link.entryId ? await pointAbove(ctx, link) : undefined;
  if (above?.parent.scope === home.scope) return above;
  const entryId = action.entryId ?? link?.entryId;
  const entry = entryId ? await ctx.store.get("entries", entryId) : undefined;
  const parent = entry && (await ctx.store.get("conversations", entry.conversationId));
  if (entry && parent?.scope === home.scope) {
    return { parent, entryId: (await afterResults(ctx, entry, parent)).id };
  }
  const current = idleFork ?? home;
  return { parent: current, entryId: current.settled };
}

/** In a group, a branch or fork gets a thread of its own if the plugin can open one. */
export async function threadForFork(
  ctx: DecisionContext,
  { asked, route, messageId }: UserAction,
  title: string,
): Promise<OpenedThread | undefined> {
  if (asked.place.chatType === "direct") return undefined;
  return openThread(ctx, route, title, asked.place.threadId ? undefined : messageId);
}
