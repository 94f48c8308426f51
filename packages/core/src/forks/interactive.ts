/** A side conversation that takes over its place until it is saved, reported or discarded. */
import { enqueueCommand } from "../commands/enqueue.ts";
import { conversationById, forkOf, titleOf } from "../conversations/create.ts";
import type { Core } from "../core.ts";
import {
  type Act,
  type BuiltInTool,
  type Command,
  type Feature,
  type Outcome,
  toolError,
} from "../feature.ts";
import { insert } from "../ports/store.ts";
import type { Conversation } from "../records/history.ts";
import { addressOf, placeKey, type Route } from "../records/route.ts";
import { bindThread, seatFor } from "../routing/seat.ts";
import { oneLine } from "../support/words.ts";
import { restartIdleTimer, showCard } from "./card.ts";
import { discard, type Exit, leave } from "./leave.ts";
import { startingPoint, threadFor } from "./start.ts";

async function openFork(core: Core, act: Act, topic: string): Promise<Outcome> {
  const seat = await seatFor(core, act);
  if (seat.fork)
    return {
      say: "A fork is already open here, and forks do not nest. Use /save, /report or /discard.",
    };
  const { parent, entryId } = await startingPoint(core, seat, act);
  const title = oneLine(topic) || `Aside from ${titleOf(parent)}`;
  const thread = await threadFor(core, act, title);
  const route = thread?.route ?? act.route;
  const settings = {
    kind: "fork",
    title,
    state: "open",
    seatKey: thread ? placeKey(route) : seat.forkKey,
    thread: thread && addressOf(route),
    fork: { parentId: seat.home.id, route, seenUpdates: [] },
  } satisfies Partial<Conversation>;
  const fork = forkOf(core, parent, settings, entryId);
  return {
    changes: [
      ...seat.changes,
      insert("conversations", fork),
      ...(thread ? [thread.change, bindThread(route, seat.home.id)] : []),
      ...(await showCard(core, fork, route, act.id)),
    ],
  };
}

/** Discarding is at once. The other ways out wait for the running turn, so that it is not lost. */
function requestExit(
  core: Core,
  fork: Conversation,
  exit: Exit,
  route: Route,
): Promise<Outcome> | Outcome {
  if (exit === "discard") {
    core.stopTurn(fork.id);
    return discard(core, fork);
  }
  return { changes: [enqueueCommand(core, { conversationId: fork.id, route, name: exit })] };
}

const exitCommand = (name: Exit, description: string): Command => ({
  name,
  description,
  async run(core, act) {
    const { fork } = await seatFor(core, act);
    return fork
      ? requestExit(core, fork, name, act.route)
      : { say: "No fork is open here. /fork opens one." };
  },
  runQueued: (core, input, history, signal) => leave(core, name, input, history, signal),
});

const enterFork: BuiltInTool<{ topic?: string }> = {
  name: "enter_fork",
  description:
    "Open a side conversation after this turn, when the person wants a detour that should not clutter this one.",
  inputSchema: { type: "object", properties: { topic: { type: "string" } } },
  async run(core, { topic }, { turn, history }) {
    if (history.conversation.state)
      return toolError("This is a fork already, and forks do not nest.");
    const { conversationId, route } = turn;
    const changes = [
      enqueueCommand(core, { conversationId, route, name: "fork", argument: topic, by: "model" }),
    ];
    return { text: "The fork opens when this turn ends.", changes };
  },
};

const exitFork: BuiltInTool<{ action: Exit; summary?: string }> = {
  name: "exit_fork",
  description:
    "Leave the open fork after this turn. save: it becomes the main conversation; report: only `summary` goes there; discard: nothing does.",
  inputSchema: {
    type: "object",
    properties: { action: { enum: ["save", "report", "discard"] }, summary: { type: "string" } },
    required: ["action"],
  },
  async run(core, { action, summary }, { turn, history }) {
    if (history.conversation.state !== "open") return toolError("No interactive fork is open.");
    const { conversationId, route } = turn;
    const changes = [
      enqueueCommand(core, { conversationId, route, name: action, argument: summary, by: "model" }),
    ];
    return { text: "The fork closes when this turn ends.", changes };
  },
};

export const interactiveForks: Feature = {
  tools: [enterFork, exitFork],
  commands: [
    {
      name: "fork",
      argument: "[topic]",
      description: "Open a side conversation",
      run: openFork,
      runQueued: (core, { id, route, argument }) =>
        openFork(core, { id, route, asked: addressOf(route) }, argument),
    },
    exitCommand("save", "Make the fork the main conversation"),
    exitCommand("report", "Close the fork, and take a summary back"),
    exitCommand("discard", "Close the fork, and take nothing back"),
  ],
  answers: {
    async card(core, { conversationId }, option, act) {
      const fork = await conversationById(core, conversationId);
      return requestExit(core, fork, option.toLowerCase() as Exit, act.route);
    },
  },
  timers: {
    async idle(core, { data: { forkId: conversationId } }) {
      const { state, fork } = await conversationById(core, conversationId);
      if (state !== "open" || !fork) return [];
      // A running turn starts the timer again when it ends.
      if ((await core.store.find("turns", { conversationId })).length > 0) return [];
      return [
        enqueueCommand(core, { conversationId, route: fork.route, name: "report", by: "timer" }),
      ];
    },
  },
  async beforeTurn(_core, { conversation }) {
    const isFirstTurn = conversation.fork && conversation.head === conversation.origin?.entryId;
    const note = `From here on you are in an interactive fork, "${titleOf(conversation)}", and the person reads what you write.`;
    return isFirstTurn ? { preface: [note] } : {};
  },
  async endOfTurn(core, { history: { conversation } }) {
    return conversation.fork ? [restartIdleTimer(core, conversation.id)] : [];
  },
};
