/** Shows the model what forks and jobs have left for a conversation, and lets them leave it. */
import { leaveUpdate, parentUpdates } from "../../conversations/pending-updates.ts";
import type { Context } from "../../kernel/context.ts";
import type { Feature, TurnOpening } from "../../kernel/feature.ts";
import type { History } from "../../kernel/history.ts";
import { type BuiltInTool, toolError, toolResult } from "../../kernel/tool.ts";
import { expectRow, take } from "../../ports/changes.ts";
import {
  type Fork,
  isMain,
  type MainConversation,
  parentIdOf,
  stateOf,
} from "../../records/conversations.ts";
import { describeUpdates } from "./describe.ts";
import { unread, unreadIfRefused } from "./unread.ts";

const reportUpdates: BuiltInTool<{ message: string }> = {
  name: "report_updates",
  description:
    "In a fork or background job: leave a note that the main conversation reads before its next prompt. The person does not see it.",
  inputSchema: {
    type: "object",
    properties: { message: { type: "string" } },
    required: ["message"],
  },
  async run(ctx, { message }, { history, turn: { route } }) {
    const { conversation } = history;
    const parentId = parentIdOf(conversation);
    const state = stateOf(conversation);
    if (!parentId) {
      return toolError("This is the main conversation, so there is nowhere to report to.");
    }
    if (state === "discarded") return toolError("This fork was discarded, and leaves nothing.");
    if (!message.trim()) return toolError("The message is empty.");
    return toolResult("Reported.", [
      expectRow("conversations", conversation.id, { state } as Partial<typeof conversation>),
      ...(await leaveUpdate(ctx, conversation, { parentId, route }, message)),
      ...(conversation.kind === "background"
        ? [history.set({ job: { ...conversation.job, reported: true } })]
        : []),
    ]);
  },
};

/** A fork only reads its parent's updates, so the parent still gets them afterwards. */
async function readInFork(ctx: Context, history: History, fork: Fork): Promise<TurnOpening> {
  const { unknown } = await parentUpdates(ctx, fork, fork.fork);
  if (unknown.length === 0) return {};
  const seenUpdates = [...fork.fork.seenUpdates, ...unknown.map(({ id }) => id)];
  return {
    preface: describeUpdates(unknown, ctx.now()),
    marks: { seenUpdates: unknown.map(({ id }) => id) },
    changes: [history.set({ fork: { ...fork.fork, seenUpdates } })],
  };
}

/** An update leaves its table in the commit that puts it into the history, and so arrives once. */
async function takeInMain(
  ctx: Context,
  { id, head, chatHome }: MainConversation,
): Promise<TurnOpening> {
  const pending = await ctx.store.find("updates", { conversationId: id });
  if (chatHome && !head) {
    const ofChat = await ctx.store.find("updates", { conversationId: chatHome });
    pending.unshift(...ofChat.filter(({ toChat }) => toChat));
  }
  return {
    preface: describeUpdates(pending, ctx.now()),
    marks: pending.length > 0 ? { takenUpdates: pending } : undefined,
    changes: pending.flatMap((each) => take("updates", each.id)),
  };
}

export const pendingUpdates: Feature = {
  name: "pending-updates",
  tools: [reportUpdates],
  onRewind: unread,
  endOfTurn: unreadIfRefused,
  async beforeTurn(ctx, history) {
    const { conversation } = history;
    if (conversation.kind === "fork") return readInFork(ctx, history, conversation);
    return isMain(conversation) ? takeInMain(ctx, conversation) : {};
  },
};
