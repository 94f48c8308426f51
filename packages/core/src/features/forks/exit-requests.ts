/** The ways to ask for a fork's end: a command, the card's buttons and the model's tool. */
import { commandHints } from "../../channels/accounts.ts";
import { conversationById } from "../../conversations/create.ts";
import type { Command, Outcome } from "../../kernel/command.ts";
import type { Context } from "../../kernel/context.ts";
import type { QuestionHandler } from "../../kernel/feature.ts";
import { type BuiltInTool, toolError, toolResult } from "../../kernel/tool.ts";
import { enqueueCommand, stopWork } from "../../kernel/work.ts";
import { type Fork, stateOf } from "../../records/conversations.ts";
import type { Route } from "../../records/route.ts";
import { bindingFor } from "../../routing/binding.ts";
import { closeFork, discard, type Exit } from "./close.ts";
import { reopen } from "./resume.ts";

/** Discarding happens at once. The other exits wait for the running turn, so that it is not lost. */
async function requestExit(ctx: Context, fork: Fork, exit: Exit, route: Route): Promise<Outcome> {
  if (exit !== "discard") {
    return { changes: enqueueCommand(ctx, { conversationId: fork.id, route, name: exit }) };
  }
  const { say, changes = [] } = await discard(ctx, fork);
  return { say, changes: [...changes, ...(await stopWork(ctx, fork.id))] };
}

export const exitCommand = (name: Exit, description: string): Command => ({
  name,
  description,
  async run(ctx, action) {
    const { route } = action;
    const binding = await bindingFor(ctx, action);
    const fork = binding.fork ?? binding.idleFork;
    if (!fork)
      return { say: `No fork is open here. ${commandHints(ctx, route)("fork")} opens one.` };
    const { say, changes = [] } = await requestExit(ctx, fork, name, route);
    const reopened = binding.idleFork ? [...binding.changes, ...reopen(fork, binding, route)] : [];
    return { say, changes: [...reopened, ...changes] };
  },
  runQueued: (runtime, queued) => closeFork(runtime, name, queued),
});

export const cardQuestion: QuestionHandler<"card"> = {
  async answer(ctx, question, option, { route }) {
    const fork = await conversationById(ctx, question.conversationId);
    return fork.kind === "fork" ? requestExit(ctx, fork, option.toLowerCase() as Exit, route) : {};
  },
};

export const exitForkTool: BuiltInTool<{ action: Exit; summary?: string }> = {
  name: "exit_fork",
  description:
    "Leave the open fork after this turn. save: it becomes the main conversation; report: only `summary` goes there; discard: nothing does.",
  inputSchema: {
    type: "object",
    properties: { action: { enum: ["save", "report", "discard"] }, summary: { type: "string" } },
    required: ["action"],
  },
  async run(ctx, { action, summary }, { turn: { conversationId, route }, history }) {
    if (stateOf(history.conversation) !== "open") return toolError("No interactive fork is open.");
    return toolResult(
      "The fork closes when this turn ends.",
      enqueueCommand(ctx, { conversationId, route, name: action, argument: summary, by: "model" }),
    );
  },
};
