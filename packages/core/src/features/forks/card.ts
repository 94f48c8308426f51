/** What an open fork has: a card with its buttons, and a timer that closes it when left alone. */
import type { Context } from "../../kernel/context.ts";
import type { Change } from "../../kernel/events.ts";
import { setTimer } from "../../kernel/work.ts";
import { askQuestion } from "../../questions/questions.ts";
import { type Fork, titleOf } from "../../records/conversations.ts";
import type { Route } from "../../records/route.ts";

declare module "../../records/waiting.ts" {
  interface QuestionKinds {
    card: Record<string, never>;
  }
  interface TimerKinds {
    idle: { forkId: string };
  }
}

export const idleTimerId = (forkId: string): string => `idle ${forkId}`;

export const restartIdleTimer = (ctx: Context, forkId: string): Change[] =>
  setTimer({
    id: idleTimerId(forkId),
    kind: "idle",
    data: { forkId },
    at: ctx.now() + ctx.config().forks.idleTimeout,
  });

export async function showCard(
  ctx: Context,
  fork: Fork,
  route: Route,
  turnId: string,
): Promise<Change[]> {
  const card = await askQuestion(ctx, {
    kind: "card",
    data: {},
    conversationId: fork.id,
    turnId,
    route,
    text: `You are in the fork “${titleOf(fork)}”. Save makes it the main conversation, Report takes a summary there, and Discard drops it.`,
    options: ["Save", "Report", "Discard"],
  });
  return [...card, ...restartIdleTimer(ctx, fork.id)];
}
