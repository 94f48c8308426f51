/** The commands that give a place another home. */
import { capabilitiesAt, commandHints } from "../../channels/accounts.ts";
import type { OpenedThread } from "../../channels/threads.ts";
import { branchTitle } from "../../conversations/branch-title.ts";
import { conversationById, forkOf, newConversation } from "../../conversations/create.ts";
import { notice } from "../../delivery/compose.ts";
import { leaveTheForkFirst } from "../../fork-tracking/active-fork.ts";
import type { Command, Outcome, UserAction } from "../../kernel/command.ts";
import type { Context, DecisionContext } from "../../kernel/context.ts";
import type { Change } from "../../kernel/events.ts";
import { insert } from "../../ports/changes.ts";
import { type Conversation, isMain, parentIdOf, titleOf } from "../../records/conversations.ts";
import { addressOf } from "../../records/route.ts";
import {
  bindingFor,
  bindThread,
  giveThreadToHome,
  moveHome,
  type PlaceBinding,
} from "../../routing/binding.ts";
import { forkPoint, threadForFork } from "../../routing/fork-point.ts";
import { labelOf, listConversations, matching, nearest } from "./listing.ts";

type Move = (
  ctx: DecisionContext,
  binding: PlaceBinding,
  action: UserAction,
  argument: string,
) => Promise<Outcome>;

export function movesHome(move: Move): Command["run"] {
  return async (ctx, action, argument) => {
    const binding = await bindingFor(ctx, action);
    if (binding.fork) return leaveTheForkFirst(ctx, action.asked);
    const { changes = [], ...outcome } = await move(ctx, binding, action, argument);
    return { ...outcome, changes: [...binding.changes, ...changes] };
  };
}

const moveTo = (
  ctx: Context,
  binding: PlaceBinding,
  { asked }: UserAction,
  id: string,
  trail?: string[],
): Change[] => [
  ...(id === binding.home.id ? [] : moveHome(binding, id, trail)),
  ...giveThreadToHome(ctx, asked),
];

/** Makes a conversation the home of a thread that has just been opened, and says so there. */
async function continueInThread(
  ctx: Context,
  action: UserAction,
  { route, change }: OpenedThread,
  conversationId: string,
  say: string,
): Promise<Change[]> {
  const slot = { turnId: action.id, route, source: { conversationId } };
  const told = await notice(ctx, slot, `${say} It goes on in this thread.`);
  return [change, bindThread(route, conversationId), ...told];
}

/** Where every answer in a group opens a thread, a thread is the only way into a conversation. */
async function arriveIn(
  ctx: DecisionContext,
  action: UserAction,
  { id, title }: { id: string; title: string },
  say: string,
  changes: Change[],
): Promise<Outcome> {
  const { asked, route, wantsThread } = action;
  const opensThreads =
    wantsThread || (capabilitiesAt(ctx, asked).threadReplies && route.mode !== "off");
  const thread =
    opensThreads && !asked.place.threadId ? await threadForFork(ctx, action, title) : undefined;
  const movesTo = { conversationId: id, route: thread?.route ?? route };
  if (!thread) return { say, changes, movesTo };
  return {
    changes: [...changes, ...(await continueInThread(ctx, action, thread, id, say))],
    movesTo,
  };
}

export const startEmpty: Move = async (ctx, binding, action) => {
  const { route } = action;
  if (binding.isNew && !binding.home.head) {
    return {
      say: "Started a new conversation.",
      changes: giveThreadToHome(ctx, action.asked),
      movesTo: { conversationId: binding.home.id, route },
    };
  }
  const made: Conversation = { ...newConversation(ctx, binding.home.scope), kind: "home" };
  const back = commandHints(ctx, action.asked)("back");
  return {
    changes: [insert("conversations", made), ...moveTo(ctx, binding, action, made.id)],
    say: `Started a new conversation. ${back} returns to the last one.`,
    movesTo: { conversationId: made.id, route },
  };
};

export const branch: Move = async (ctx, binding, action, name) => {
  const { parent, entryId } = await forkPoint(ctx, binding, action);
  const title = await branchTitle(ctx, parent.scope, name || titleOf(parent));
  const thread = await threadForFork(ctx, action, title);
  const made: Conversation = {
    ...forkOf(ctx, parent, entryId),
    kind: "branch",
    title,
    thread: thread && addressOf(thread.route),
  };
  const create = insert("conversations", made);
  const say = `Branched to “${title}”.`;
  const movesTo = { conversationId: made.id, route: thread?.route ?? action.route, text: name };
  if (thread) {
    return {
      changes: [create, ...(await continueInThread(ctx, action, thread, made.id, say))],
      movesTo,
    };
  }
  return {
    movesTo,
    changes: [create, ...moveTo(ctx, binding, action, made.id)],
    say: `${say} ${commandHints(ctx, action.asked)("back")} returns.`,
  };
};

export const switchTo: Move = async (ctx, binding, action, wanted) => {
  const hint = commandHints(ctx, action.asked);
  if (!wanted) {
    return { say: `Give a name or a number from ${hint("branches")}, as in: ${hint("switch")} 2` };
  }
  const rows = await listConversations(ctx, binding.home);
  const matches = matching(rows, wanted);
  const [found, another] = matches;
  if (found && !another) {
    const changes = moveTo(ctx, binding, action, found.id);
    return arriveIn(ctx, action, found, `Now in “${found.title}”.`, changes);
  }
  const problem = found
    ? "Several conversations fit that."
    : "No conversation has that name or number.";
  const near = nearest(found ? matches : rows, wanted).map(labelOf);
  return { say: [`${problem} The nearest:`, ...near].join("\n") };
};

/** The conversation that this one came from. A job or a fork on the way stands for its own parent. */
async function homeAbove(ctx: Context, { origin }: Conversation): Promise<string | undefined> {
  if (!origin) return undefined;
  const parent = await conversationById(ctx, origin.conversationId);
  return isMain(parent) ? parent.id : parentIdOf(parent);
}

export const goBack: Move = async (ctx, binding, action) => {
  const { trail } = binding.row;
  const id = trail.at(-1) ?? (await homeAbove(ctx, binding.home));
  if (!id) return { say: "There is nothing to go back to." };
  const title = titleOf(await conversationById(ctx, id));
  const changes = moveTo(ctx, binding, action, id, trail.slice(0, -1));
  return arriveIn(ctx, action, { id, title }, `Back in “${title}”.`, changes);
};
