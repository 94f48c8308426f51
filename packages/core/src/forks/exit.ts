/** The ways to ask for a fork's end: a command, the card's buttons and the model's tool. */
import { enqueueCommand } from "../commands/enqueue.ts";
import { conversationById } from "../conversations/create.ts";
import type { Core } from "../core.ts";
import {
  type AnswerHandler,
  type BuiltInTool,
  type Command,
  type Outcome,
  toolError,
} from "../feature.ts";
import type { Conversation } from "../records/history.ts";
import type { Route } from "../records/route.ts";
import { seatFor } from "../routing/seat.ts";
import { discard, type Exit, leave } from "./leave.ts";
import { reopen } from "./resume.ts";

/** Discarding is at once. The other ways out wait for the running turn, so that it is not lost. */
async function requestExit(
  core: Core,
  fork: Conversation,
  exit: Exit,
  route: Route,
): Promise<Outcome> {
  if (exit !== "discard") {
    return { changes: [enqueueCommand(core, { conversationId: fork.id, route, name: exit })] };
  }
  core.stopTurn(fork.id);
  return discard(core, fork);
}

export const exitCommand = (name: Exit, description: string): Command => ({
  name,
  description,
  async run(core, act) {
    const seat = await seatFor(core, act);
    const fork = seat.fork ?? seat.idle;
    if (!fork) return { say: "No fork is open here. /fork opens one." };
    const { say, changes = [] } = await requestExit(core, fork, name, act.route);
    const reopened = seat.idle ? [...seat.changes, ...reopen(fork, seat, act.route)] : [];
    return { say, changes: [...reopened, ...changes] };
  },
  runQueued: (core, input, history, signal) => leave(core, name, input, history, signal),
});

export const pressOnCard: AnswerHandler<"card"> = async (core, question, option, act) => {
  const fork = await conversationById(core, question.conversationId);
  return requestExit(core, fork, option.toLowerCase() as Exit, act.route);
};

export const exitFork: BuiltInTool<{ action: Exit; summary?: string }> = {
  name: "exit_fork",
  description:
    "Leave the open fork after this turn. save: it becomes the main conversation; report: only `summary` goes there; discard: nothing does.",
  inputSchema: {
    type: "object",
    properties: { action: { enum: ["save", "report", "discard"] }, summary: { type: "string" } },
    required: ["action"],
  },
  async run(core, { action, summary }, { turn: { conversationId, route }, history }) {
    if (history.conversation.state !== "open") return toolError("No interactive fork is open.");
    const command = { conversationId, route, name: action, argument: summary };
    return {
      text: "The fork closes when this turn ends.",
      changes: [enqueueCommand(core, { ...command, by: "model" })],
    };
  },
};
