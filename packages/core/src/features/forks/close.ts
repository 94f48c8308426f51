/** Closing a fork. No exit but Discard loses anything that a person wrote. */

import { settingsOf } from "../../access/assistants.ts";
import { conversationById } from "../../conversations/create.ts";
import { parentUpdates } from "../../conversations/pending-updates.ts";
import type { Outcome, QueuedCommand } from "../../kernel/command.ts";
import type { Context, ModelRuntime } from "../../kernel/context.ts";
import type { Change } from "../../kernel/events.ts";
import { expectRow, remove, update } from "../../ports/changes.ts";
import {
  closeQuestions,
  closeQuestionsAboutHead,
  openQuestions,
} from "../../questions/questions.ts";
import { type Fork, type ForkDetails, titleOf } from "../../records/conversations.ts";
import { assistantOfKey } from "../../records/route.ts";
import { bindingAt, giveThreadToHome } from "../../routing/binding.ts";
import { formatDuration } from "../../support/time.ts";
import { idleTimerId, restartIdleTimer } from "./card.ts";
import { report } from "./report.ts";

export type Exit = "save" | "report" | "discard";

/** `whatHappened` ends the sentence that the card shows from now on. */
async function markClosed(
  ctx: Context,
  fork: Fork,
  state: Fork["state"],
  whatHappened: string,
): Promise<Change[]> {
  const cards = await openQuestions(ctx, fork.id, "card");
  return [
    expectRow("conversations", fork.id, { state: "open" }),
    update("conversations", fork.id, { state, activeAt: ctx.now() }),
    remove("timers", idleTimerId(fork.id)),
    ...(await closeQuestions(ctx, cards, "closed", `The fork “${titleOf(fork)}” ${whatHappened}`)),
  ];
}

/** Discarding also takes back what the fork has reported, if the parent has not read that yet. */
export async function discard(ctx: Context, fork: Fork): Promise<Outcome> {
  const pending = await ctx.store.find("updates", { conversationId: fork.fork.parentId });
  const own = pending.filter(({ fromId }) => fromId === fork.id);
  return {
    say: "Discarded the fork. You are back in the main conversation.",
    changes: [
      ...own.map(({ id }) => remove("updates", id)),
      ...(await markClosed(ctx, fork, "discarded", "was discarded.")),
    ],
  };
}

/** Returns undefined if the parent has newer turns, because saving would lose them. */
async function save(ctx: Context, fork: Fork, details: ForkDetails): Promise<Change[] | undefined> {
  const { store } = ctx;
  const parent = await conversationById(ctx, details.parentId);
  const { head, refusedFiles } = fork;
  const isParentRunning = (await store.count("turns", { conversationId: parent.id })) > 0;
  const holdsParent =
    !parent.head || (head !== undefined && (await store.isAncestor(parent.head, head)));
  if (isParentRunning || !holdsParent) return undefined;

  const { known } = await parentUpdates(ctx, fork, details);
  const taken = { head, settled: head, refusedFiles, compactAfter: undefined };
  return [
    expectRow("conversations", parent.id, { head: parent.head }),
    update("conversations", parent.id, { ...taken, activeAt: ctx.now() }),
    ...known.map(({ id }) => remove("updates", id)),
    ...(head === parent.head ? [] : await closeQuestionsAboutHead(ctx, parent.id)),
    ...giveThreadToHome(ctx, details.route),
    ...(await markClosed(ctx, fork, "saved", "was saved.")),
  ];
}

/**
 * The fork's details with the parent that it has now. The home can move while a fork is open, from
 * another app or thread; `formerHome` then names a parent that is no longer the home.
 */
async function currentParent(
  ctx: Context,
  opened: ForkDetails,
): Promise<{ details: ForkDetails; formerHome?: string }> {
  const { home } = await bindingAt(ctx, opened.route);
  if (home.id === opened.parentId) return { details: opened };
  if (opened.followsHome) {
    return { details: { ...opened, parentId: home.id, reportedDepth: undefined } };
  }
  const title = titleOf(await conversationById(ctx, opened.parentId));
  return { details: opened, formerHome: `“${title}”, which you have left since,` };
}

/** The timer's command waits in the queue, and its summary takes time, so the person may be back. */
async function closeIfIdle(
  ctx: Context,
  fork: Fork,
  writeReport: () => Promise<Change[]>,
): Promise<Change[]> {
  const isInUse = async (): Promise<boolean> =>
    (await ctx.store.get("timers", idleTimerId(fork.id))) !== undefined ||
    (await ctx.store.count("queue", { conversationId: fork.id })) > 1;
  const reported = (await isInUse()) ? undefined : await writeReport();
  if (!reported || (await isInUse())) return restartIdleTimer(ctx, fork.id);
  const after = formatDuration(ctx.config().forks.idleTimeout);
  const whatHappened = `closed after ${after} without a message, and was reported. Reply to any of its messages to open it again.`;
  return [...reported, ...(await markClosed(ctx, fork, "idle", whatHappened))];
}

export async function closeFork(
  runtime: ModelRuntime,
  exit: Exit,
  queued: QueuedCommand,
): Promise<Outcome> {
  const { input, history, signal } = queued;
  const fork = history.conversation;
  if (fork.kind !== "fork" || fork.state !== "open") {
    return input.by ? {} : { say: "That fork is closed already." };
  }
  if (exit === "discard") return discard(runtime, fork);
  const { details, formerHome } = await currentParent(runtime, fork.fork);
  // A job's own assistant has a main conversation apart from the one that answers in this chat.
  const { name } = settingsOf(runtime.config(), assistantOfKey(fork.scope));
  const whose = fork.isGuest ? ` with ${name}` : "";
  const saved = exit === "save" && (await save(runtime, fork, details));
  if (saved) {
    const result = formerHome
      ? `${formerHome} now has its history.`
      : `It is now the main conversation${whose}.`;
    return { say: `Saved the fork. ${result}`, changes: saved };
  }

  const writeReport = (): Promise<Change[]> => report(runtime, queued, details);
  const isIdle = input.by === "timer";
  const changes = await (isIdle ? closeIfIdle(runtime, fork, writeReport) : writeReport());
  // The stop came from /stop, which keeps the fork open, or from /discard, which has closed it.
  if (signal.aborted) return { say: "Stopped.", changes: restartIdleTimer(runtime, fork.id) };
  if (isIdle) return { changes };

  const whyNotSaved = "The main conversation has moved on, and saving over it would lose that. ";
  const result =
    changes.length > 0
      ? `Reported the fork: ${formerHome ?? `the main conversation${whose}`} gets a summary.`
      : "Closed the fork. There was nothing to report.";
  return {
    say: exit === "save" ? whyNotSaved + result : result,
    changes: [...changes, ...(await markClosed(runtime, fork, "reported", "was reported."))],
  };
}
