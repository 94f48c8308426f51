/** When a platform gives a chat a new id, its conversations, settings and reminders move with it. */
import { storedAssistants } from "../../access/assistants.ts";
import { rememberPlace } from "../../channels/places.ts";
import type { Context } from "../../kernel/context.ts";
import { type Change, emit } from "../../kernel/events.ts";
import type { Feature } from "../../kernel/feature.ts";
import { insert, put, remove, update } from "../../ports/changes.ts";
import { type Address, assistantPrefix, chatKey, type Route } from "../../records/route.ts";

interface Move {
  from: Address;
  to: Address;
}

/** The old chat's message ids name other messages in the new one, so the route quotes none. */
const movedRoute = ({ from, to }: Move, route: Route): Route =>
  chatKey(route) === chatKey(from) ? { ...route, place: to.place, replyToId: undefined } : route;

/** The keys under which one assistant keeps a chat. */
function keysOf(at: Address, assistant: string | undefined): { scope: string; binding: string } {
  const prefix = assistantPrefix(assistant);
  return { scope: `${prefix}chat:${chatKey(at)}`, binding: prefix + chatKey(at) };
}

async function moveConversations(
  { store }: Context,
  move: Move,
  assistant?: string,
): Promise<Change[]> {
  const { scope: oldScope, binding: oldKey } = keysOf(move.from, assistant);
  const { scope, binding: newKey } = keysOf(move.to, assistant);
  const hasOpenFork =
    (await store.count("conversations", { bindingKey: newKey, state: "open" })) > 0;
  const changes: Change[] = [];
  for (const row of await store.find("conversations", { scope: oldScope })) {
    changes.push(update("conversations", row.id, { scope }));
    if (row.kind !== "fork" || row.bindingKey !== oldKey || hasOpenFork) continue;
    const fork = { ...row.fork, route: movedRoute(move, row.fork.route) };
    changes.push(update("conversations", row.id, { bindingKey: newKey, fork }));
  }
  return changes;
}

/** If people wrote in the new chat before the move was known, its home stays, and `/back` finds the old. */
async function moveHome(
  { store }: Context,
  { from, to }: Move,
  assistant?: string,
): Promise<Change[]> {
  const old = await store.get("bindings", keysOf(from, assistant).binding);
  if (!old) return [];
  const id = keysOf(to, assistant).binding;
  const present = await store.get("bindings", id);
  const binding = present
    ? { ...present, trail: [...old.trail, old.home, ...present.trail] }
    : { ...old, id };
  return [remove("bindings", old.id), put("bindings", binding)];
}

async function moveSettings(ctx: Context, { from, to }: Move): Promise<Change[]> {
  const old = await ctx.store.get("places", chatKey(from));
  if (!old) return [];
  const present = await ctx.store.get("places", chatKey(to));
  const { mode = old.mode, notes = old.notes } = present ?? {};
  const { overheard, overheardBy } = present?.overheard ? present : old;
  return [
    remove("places", old.id),
    rememberPlace(ctx, to, { mode, notes, overheard, overheardBy }),
  ];
}

async function moveQueued({ store }: Context, move: Move): Promise<Change[]> {
  const isInOldChat = ({ route }: { route: Route }): boolean =>
    chatKey(route) === chatKey(move.from);
  const queued = (await store.find("queue", {})).filter(isInOldChat);
  return queued.map(({ id, route }) => update("queue", id, { route: movedRoute(move, route) }));
}

async function moveTimers({ store }: Context, move: Move, assistant?: string): Promise<Change[]> {
  const timers = await store.find("timers", { scope: keysOf(move.from, assistant).scope });
  return timers.map(({ id, data }) =>
    update("timers", id, {
      scope: keysOf(move.to, assistant).scope,
      data: "route" in data ? { ...data, route: movedRoute(move, data.route as Route) } : data,
    } as object),
  );
}

export const chatMoves: Feature = {
  name: "chat-moves",
  async onChatMove(ctx, { from, to }, account) {
    const move = { from: { ...account, place: from }, to: { ...account, place: to } };
    const id = chatKey(move.from);
    if (await ctx.store.get("moves", id)) {
      return { explanation: "Ignored. The chat has been moved already.", changes: [] };
    }
    const moved = { id, ...account, from: from.chatId, to: to.chatId };
    const ofAssistants = (await storedAssistants(ctx)).flatMap((assistant) =>
      [moveConversations, moveHome, moveTimers].map((step) => step(ctx, move, assistant)),
    );
    return {
      explanation: `Moved the chat ${from.chatId} to its new id.`,
      changes: [
        insert("moves", moved),
        ...(await Promise.all(ofAssistants)).flat(),
        ...(await moveSettings(ctx, move)),
        ...(await moveQueued(ctx, move)),
        emit("chatMoved", moved),
      ],
    };
  },
};
