/** What an open interactive fork has: a card, and a timer that closes it when it is left alone. */
import { titleOf } from "../conversations/create.ts";
import type { Core } from "../core.ts";
import { type Change, put } from "../ports/store.ts";
import { ask } from "../questions/questions.ts";
import type { Conversation } from "../records/history.ts";
import type { Route } from "../records/route.ts";

export const idleTimerId = (forkId: string): string => `idle ${forkId}`;

export const restartIdleTimer = (core: Core, forkId: string): Change =>
  put("timers", {
    id: idleTimerId(forkId),
    kind: "idle",
    data: { forkId },
    at: core.clock.now() + core.config().forks.idleTimeout,
  });

export async function showCard(
  core: Core,
  fork: Conversation,
  route: Route,
  turnId: string,
): Promise<Change[]> {
  const card = await ask(core, {
    kind: "card",
    data: {},
    conversationId: fork.id,
    turnId,
    route,
    text: `You are in the fork “${titleOf(fork)}”. Save makes it the main conversation, Report takes a summary there, and Discard drops it.`,
    options: ["Save", "Report", "Discard"],
  });
  return [...card, restartIdleTimer(core, fork.id)];
}
