/** Opening a fork with `/fork` or the model's tool. resume.ts opens one by a reply. */
import { forkOf } from "../../conversations/create.ts";
import { waysToLeave } from "../../fork-tracking/active-fork.ts";
import type { Command, Outcome, UserAction } from "../../kernel/command.ts";
import type { DecisionContext } from "../../kernel/context.ts";
import { type BuiltInTool, toolError, toolResult } from "../../kernel/tool.ts";
import { enqueueCommand } from "../../kernel/work.ts";
import { insert } from "../../ports/changes.ts";
import { type Fork, isMain, titleOf } from "../../records/conversations.ts";
import { addressOf, bindingKey } from "../../records/route.ts";
import { bindingFor, bindThread } from "../../routing/binding.ts";
import { forkPoint, threadForFork } from "../../routing/fork-point.ts";
import { oneLine } from "../../support/strings.ts";
import { showCard } from "./card.ts";

async function openFork(ctx: DecisionContext, action: UserAction, topic: string): Promise<Outcome> {
  const binding = await bindingFor(ctx, action);
  if (binding.fork) {
    const ways = waysToLeave(ctx, action.asked);
    return { say: `A fork is already open here, and forks do not nest. Use ${ways}.` };
  }
  const { parent, entryId } = await forkPoint(ctx, binding, action);
  const title = oneLine(topic || `Aside from ${titleOf(parent)}`);
  const thread = await threadForFork(ctx, action, title);
  const route = thread?.route ?? action.route;
  const fork: Fork = {
    ...forkOf(ctx, parent, entryId),
    kind: "fork",
    title,
    state: "open",
    bindingKey: thread ? bindingKey(route) : binding.forkKey,
    thread: thread && addressOf(route),
    fork: { parentId: binding.home.id, route, seenUpdates: [] },
  };
  return {
    changes: [
      ...binding.changes,
      insert("conversations", fork),
      // Once the fork has closed, its thread goes on with the parent.
      ...(thread ? [thread.change, bindThread(route, binding.home.id)] : []),
      ...(await showCard(ctx, fork, route, action.id)),
    ],
    movesTo: { conversationId: fork.id, route, text: topic },
  };
}

export const forkCommand: Command = {
  name: "fork",
  argument: "[topic]",
  description: "Open a side conversation",
  run: openFork,
  runQueued: (ctx, { input: { id, route, argument } }) =>
    openFork(ctx, { id, route, asked: route }, argument.trim()),
};

export const enterForkTool: BuiltInTool<{ topic?: string }> = {
  name: "enter_fork",
  description:
    "Open a side conversation after this turn, when the person wants a detour that should not clutter this one.",
  inputSchema: { type: "object", properties: { topic: { type: "string" } } },
  async run(ctx, { topic }, { turn: { conversationId, route }, history }) {
    if (!isMain(history.conversation)) {
      return toolError("This is a fork already, and forks do not nest.");
    }
    const waiting = await ctx.store.find("queue", { conversationId });
    if (waiting.some((input) => input.kind === "command" && input.name === "fork")) {
      return toolError("A fork is about to open already.");
    }
    const where = route.place.chatType === "direct" ? "" : ", in a new thread if there can be one";
    return toolResult(
      `The fork opens when this turn ends${where}.`,
      enqueueCommand(ctx, { conversationId, route, name: "fork", argument: topic, by: "model" }),
    );
  },
};
