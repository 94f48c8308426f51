/** The ways into an interactive fork, besides a reply: `/fork` and the model's tool. */
import { enqueueCommand } from "../commands/enqueue.ts";
import { forkOf, titleOf } from "../conversations/create.ts";
import type { Core } from "../core.ts";
import { type Act, type BuiltInTool, type Command, type Outcome, toolError } from "../feature.ts";
import { insert } from "../ports/store.ts";
import type { Conversation } from "../records/history.ts";
import { addressOf, seatKey } from "../records/route.ts";
import { bindThread, seatFor } from "../routing/seat.ts";
import { oneLine } from "../support/words.ts";
import { showCard } from "./card.ts";
import { startingPoint, threadFor } from "./start.ts";

async function openFork(core: Core, act: Act, topic: string): Promise<Outcome> {
  const seat = await seatFor(core, act);
  if (seat.fork) {
    return {
      say: "A fork is already open here, and forks do not nest. Use /save, /report or /discard.",
    };
  }
  const { parent, entryId } = await startingPoint(core, seat, act);
  const title = oneLine(topic || `Aside from ${titleOf(parent)}`);
  const thread = await threadFor(core, act, title);
  const route = thread?.route ?? act.route;
  const settings = {
    kind: "fork",
    title,
    state: "open",
    seatKey: thread ? seatKey(route) : seat.forkKey,
    thread: thread && addressOf(route),
    fork: { parentId: seat.home.id, route, seenUpdates: [] },
  } satisfies Partial<Conversation>;
  const fork = forkOf(core, parent, settings, entryId);
  return {
    changes: [
      ...seat.changes,
      insert("conversations", fork),
      // Once the fork has closed, its thread goes on with the parent.
      ...(thread ? [thread.change, bindThread(route, seat.home.id)] : []),
      ...(await showCard(core, fork, route, act.id)),
    ],
  };
}

export const forkCommand: Command = {
  name: "fork",
  argument: "[topic]",
  description: "Open a side conversation",
  run: openFork,
  runQueued: (core, { id, route, argument }) =>
    openFork(core, { id, route, asked: addressOf(route) }, argument.trim()),
};

export const enterFork: BuiltInTool<{ topic?: string }> = {
  name: "enter_fork",
  description:
    "Open a side conversation after this turn, when the person wants a detour that should not clutter this one.",
  inputSchema: { type: "object", properties: { topic: { type: "string" } } },
  async run(core, { topic }, { turn: { conversationId, route }, history }) {
    if (history.conversation.state) {
      return toolError("This is a fork already, and forks do not nest.");
    }
    const waiting = await core.store.find("queue", { conversationId });
    if (waiting.some((input) => input.kind === "command" && input.name === "fork")) {
      return toolError("A fork is about to open already.");
    }
    const where = route.place.chatType === "direct" ? "" : ", in a new thread if there can be one";
    return {
      text: `The fork opens when this turn ends${where}.`,
      changes: [
        enqueueCommand(core, { conversationId, route, name: "fork", argument: topic, by: "model" }),
      ],
    };
  },
};
