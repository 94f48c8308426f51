/** A side conversation that takes over its place until it is saved, reported or discarded. */
import { enqueueCommand } from "../commands/enqueue.ts";
import { canBeHome, conversationById, titleOf } from "../conversations/create.ts";
import type { History } from "../conversations/history.ts";
import type { Core } from "../core.ts";
import type { Feature } from "../feature.ts";
import { restartIdleTimer } from "./card.ts";
import { enterFork, forkCommand } from "./enter.ts";
import { exitCommand, exitFork, pressOnCard } from "./exit.ts";

/** An inherited history can say that the model is in a job or a fork. This says what holds now. */
async function whereWeAre(core: Core, { conversation, entries }: History): Promise<string[]> {
  const writtenIn = entries.findLast(({ kind }) => kind === "user")?.conversationId;
  if (conversation.job || writtenIn === conversation.id) return [];
  if (conversation.fork) {
    return [
      `From here on you are in an interactive fork, "${titleOf(conversation)}", and the person reads what you write.`,
    ];
  }
  if (!writtenIn || canBeHome(await conversationById(core, writtenIn))) return [];
  return ["From here on you are in a main conversation, and the person reads what you write."];
}

export const interactiveForks: Feature = {
  tools: [enterFork, exitFork],
  commands: [
    forkCommand,
    exitCommand("save", "Make the fork the main conversation"),
    exitCommand("report", "Close the fork, and take a summary back"),
    exitCommand("discard", "Close the fork, and take nothing back"),
  ],
  answers: { card: pressOnCard },
  timers: {
    async idle(core, { data: { forkId: conversationId } }) {
      const { state, fork } = await conversationById(core, conversationId);
      if (state !== "open" || !fork) return [];
      // It waits behind any running turn, and gives up if that has started the timer again.
      return [
        enqueueCommand(core, { conversationId, route: fork.route, name: "report", by: "timer" }),
      ];
    },
  },
  beforeTurn: async (core, history) => ({ preface: await whereWeAre(core, history) }),
  async endOfTurn(core, { history: { conversation } }) {
    return conversation.state === "open" ? [restartIdleTimer(core, conversation.id)] : [];
  },
};
