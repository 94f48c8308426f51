/** The ends of an interactive fork. None but Discard loses anything that a person wrote. */
import { conversationById, titleOf } from "../conversations/create.ts";
import type { History } from "../conversations/history.ts";
import type { Core } from "../core.ts";
import type { Outcome } from "../feature.ts";
import { type Change, expect, remove, update } from "../ports/store.ts";
import { closeAll, openQuestions } from "../questions/questions.ts";
import type { Conversation, ForkDetails } from "../records/history.ts";
import type { CommandInput } from "../records/work.ts";
import { giveToHome } from "../routing/places.ts";
import { seatAt } from "../routing/seat.ts";
import { duration } from "../support/time.ts";
import { idleTimerId, restartIdleTimer } from "./card.ts";
import { report } from "./report.ts";
import { updatesAround } from "./updates.ts";

export type Exit = "save" | "report" | "discard";

/** `what` ends the sentence that the card shows from now on. */
async function closeFork(
  core: Core,
  fork: Conversation,
  state: Conversation["state"],
  what: string,
): Promise<Change[]> {
  const cards = await openQuestions(core, fork.id, "card");
  return [
    expect("conversations", fork.id, { state: "open" }),
    update("conversations", fork.id, { state, activeAt: core.clock.now() }),
    remove("timers", idleTimerId(fork.id)),
    ...(await closeAll(core, cards, "closed", `The fork “${titleOf(fork)}” ${what}`)),
  ];
}

/** It also takes back what the fork has reported, where the parent has not read that yet. */
export async function discard(core: Core, fork: Conversation): Promise<Outcome> {
  const pending = await core.store.find("updates", { conversationId: fork.fork?.parentId ?? "" });
  const own = pending.filter(({ fromId }) => fromId === fork.id);
  return {
    say: "Discarded the fork. You are back in the main conversation.",
    changes: [
      ...own.map(({ id }) => remove("updates", id)),
      ...(await closeFork(core, fork, "discarded", "was discarded.")),
    ],
  };
}

/** Nothing where the parent has turns that the fork lacks, since they would be lost. */
async function save(
  core: Core,
  fork: Conversation,
  details: ForkDetails,
): Promise<Change[] | undefined> {
  const parent = await conversationById(core, details.parentId);
  const { head, refusedFiles } = fork;
  const isRunning = (await core.store.find("turns", { conversationId: parent.id })).length > 0;
  const losesNothing =
    !parent.head || (head !== undefined && (await core.store.isAncestor(parent.head, head)));
  if (isRunning || !losesNothing) return undefined;

  const { known } = await updatesAround(core, fork, details);
  // An offer to split is about the parent's last message, which the fork may have gone past.
  const offers = head === parent.head ? [] : await openQuestions(core, parent.id, "split");
  const taken = { head, settled: head, refusedFiles, compactAfter: undefined };
  return [
    expect("conversations", parent.id, { head: parent.head }),
    update("conversations", parent.id, { ...taken, activeAt: core.clock.now() }),
    ...known.map(({ id }) => remove("updates", id)),
    ...(await closeAll(core, offers, "closed")),
    ...giveToHome(core, details.route),
    ...(await closeFork(core, fork, "saved", "was saved.")),
  ];
}

/** The home can move while a fork is open, from another app or thread. `left` then names the parent. */
async function parentOf(
  core: Core,
  opened: ForkDetails,
): Promise<{ details: ForkDetails; left?: string }> {
  const { home } = await seatAt(core, opened.route);
  if (home.id === opened.parentId) return { details: opened };
  if (opened.followsHome)
    return { details: { ...opened, parentId: home.id, reportedDepth: undefined } };
  const title = titleOf(await conversationById(core, opened.parentId));
  return { details: opened, left: `“${title}”, which you have left since,` };
}

/** The timer's command waits in the queue, and its summary takes time: the person may be back. */
async function closeIfIdle(
  core: Core,
  fork: Conversation,
  summarise: () => Promise<Change[]>,
): Promise<Change[]> {
  const isInUse = async (): Promise<boolean> =>
    (await core.store.get("timers", idleTimerId(fork.id))) !== undefined ||
    (await core.store.find("queue", { conversationId: fork.id }, { limit: 2 })).length > 1;
  const reported = (await isInUse()) ? undefined : await summarise();
  if (!reported || (await isInUse())) return [restartIdleTimer(core, fork.id)];
  const after = duration(core.config().forks.idleTimeout);
  const what = `closed after ${after} without a message, and was reported. Reply to any of its messages to open it again.`;
  return [...reported, ...(await closeFork(core, fork, "idle", what))];
}

export async function leave(
  core: Core,
  exit: Exit,
  input: CommandInput,
  history: History,
  signal: AbortSignal,
): Promise<Outcome> {
  const fork = history.conversation;
  if (fork.state !== "open" || !fork.fork) {
    return input.by ? {} : { say: "That fork is closed already." };
  }
  if (exit === "discard") return discard(core, fork);
  const { details, left } = await parentOf(core, fork.fork);
  const saved = exit === "save" && (await save(core, fork, details));
  if (saved) {
    const result = left ? `${left} now has its history.` : "It is now the main conversation.";
    return { say: `Saved the fork. ${result}`, changes: saved };
  }

  const summarise = (): Promise<Change[]> => report(core, input, history, details, signal);
  const isIdle = input.by === "timer";
  const changes = await (isIdle ? closeIfIdle(core, fork, summarise) : summarise());
  // Stopped by /stop, which keeps the fork open, or by /discard, which is about to close it.
  if (signal.aborted) return { say: "Stopped.", changes: [restartIdleTimer(core, fork.id)] };
  if (isIdle) return { changes };

  const why = "The main conversation has moved on, and saving over it would lose that. ";
  const what =
    changes.length > 0
      ? `Reported the fork: ${left ?? "the main conversation"} gets a summary.`
      : "Closed the fork. There was nothing to report.";
  return {
    say: exit === "save" ? why + what : what,
    changes: [...changes, ...(await closeFork(core, fork, "reported", "was reported."))],
  };
}
