/** Forks: side conversations that take over their place until they are saved, reported or discarded. */
import { conversationById } from "../../conversations/create.ts";
import type { Context } from "../../kernel/context.ts";
import type { Feature } from "../../kernel/feature.ts";
import type { History } from "../../kernel/history.ts";
import { enqueueCommand } from "../../kernel/work.ts";
import { isMain, stateOf, titleOf } from "../../records/conversations.ts";
import { restartIdleTimer } from "./card.ts";
import { cardQuestion, exitCommand, exitForkTool } from "./exit-requests.ts";
import { enterForkTool, forkCommand } from "./open.ts";
import { resumeByReply } from "./resume.ts";

/** An inherited history can say that the model is in a job or a fork. This says what holds now. */
async function describeSituation(
  ctx: Context,
  { conversation, entries }: History,
): Promise<string[]> {
  const writtenIn = entries.findLast(({ kind }) => kind === "user")?.conversationId;
  if (conversation.kind === "background" || writtenIn === conversation.id) return [];
  if (conversation.kind === "fork") {
    return [
      `From here on you are in an interactive fork, "${titleOf(conversation)}", and the person reads what you write.`,
    ];
  }
  if (!writtenIn || isMain(await conversationById(ctx, writtenIn))) return [];
  return ["From here on you are in a main conversation, and the person reads what you write."];
}

export const forks: Feature = {
  name: "forks",
  tools: [enterForkTool, exitForkTool],
  commands: [
    forkCommand,
    exitCommand("save", "Make the fork the main conversation"),
    exitCommand("report", "Close the fork, and take a summary back"),
    exitCommand("discard", "Close the fork, and take nothing back"),
  ],
  questions: { card: cardQuestion },
  timers: {
    async idle(ctx, { data: { forkId: conversationId } }) {
      const fork = await conversationById(ctx, conversationId);
      if (fork.kind !== "fork" || fork.state !== "open") return [];
      // The report waits behind any running turn, and is dropped if that restarts the timer.
      const { route } = fork.fork;
      return enqueueCommand(ctx, { conversationId, route, name: "report", by: "timer" });
    },
  },
  claimMessage: resumeByReply,
  beforeTurn: async (ctx, history) => ({ preface: await describeSituation(ctx, history) }),
  endOfTurn: async (ctx, { history: { conversation } }) =>
    stateOf(conversation) === "open" ? restartIdleTimer(ctx, conversation.id) : [],
};
