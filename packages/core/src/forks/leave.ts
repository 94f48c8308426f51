/** The ways out of an interactive fork. None but Discard loses anything that a person wrote. */
import { summarise, whyNoSummary } from "../compaction/summary.ts";
import { conversationById, titleOf } from "../conversations/create.ts";
import type { History } from "../conversations/history.ts";
import { plainLine } from "../conversations/transcript.ts";
import type { Core } from "../core.ts";
import type { Outcome } from "../feature.ts";
import { type Change, expect, remove, update } from "../ports/store.ts";
import { closeAll, openQuestions } from "../questions/questions.ts";
import type { Conversation, ForkDetails } from "../records/history.ts";
import type { CommandInput } from "../records/work.ts";
import { duration } from "../support/time.ts";
import { inReadingOrder } from "../turns/request.ts";
import { idleTimerId } from "./card.ts";
import { leaveUpdate } from "./updates.ts";

export type Exit = "save" | "report" | "discard";

const PURPOSE =
  "this side conversation in a few sentences for the main one: what the person asked, and what was found, decided or left open.";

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

export async function discard(core: Core, fork: Conversation): Promise<Outcome> {
  const changes = await closeFork(core, fork, "discarded", "was discarded.");
  return { changes, say: "Discarded the fork. You are back in the main conversation." };
}

/** Nothing where the parent has moved on, since its newer turns would be lost. */
async function save(
  core: Core,
  fork: Conversation,
  details: ForkDetails,
): Promise<Outcome | undefined> {
  const parent = await conversationById(core, details.parentId);
  const { head, refusedFiles } = fork;
  const isRunning = (await core.store.find("turns", { conversationId: parent.id })).length > 0;
  const losesNothing =
    !parent.head || (head !== undefined && (await core.store.isAncestor(parent.head, head)));
  if (isRunning || !losesNothing) return undefined;
  return {
    say: "Saved the fork. It is now the main conversation.",
    changes: [
      expect("conversations", parent.id, { head: parent.head }),
      update("conversations", parent.id, {
        head,
        settled: head,
        refusedFiles,
        compactAfter: undefined,
        activeAt: core.clock.now(),
      }),
      ...details.seenUpdates.map((id) => remove("updates", id)),
      ...(await closeFork(core, fork, "saved", "was saved.")),
    ],
  };
}

/** Leaves what was said since the fork's last report as a pending update for its parent. */
async function report(
  core: Core,
  { argument, by, route }: CommandInput,
  history: History,
  details: ForkDetails,
  signal: AbortSignal,
): Promise<Change[]> {
  const { conversation: fork, entries } = history;
  const fresh = inReadingOrder(entries).filter(
    ({ conversationId, depth }) =>
      conversationId === fork.id && depth > (details.reportedDepth ?? -1),
  );
  let text = by === "model" ? argument.trim() : "";
  if (!text && fresh.length === 0) return [];
  text ||= await summarise(core, fresh, { purpose: PURPOSE, person: route.person, signal }).catch(
    // With no summary to be had, the words themselves go.
    (error: unknown) =>
      `No summary (${whyNoSummary(core, error, signal)}). What was said:\n${fresh.map(plainLine).join("\n")}`,
  );
  const reported = history.set({ fork: { ...details, reportedDepth: entries.at(-1)?.depth } });
  return [leaveUpdate(core, fork, details.parentId, text), reported];
}

export async function leave(
  core: Core,
  exit: Exit,
  input: CommandInput,
  history: History,
  signal: AbortSignal,
): Promise<Outcome> {
  const fork = history.conversation;
  if (fork.state !== "open" || !fork.fork)
    return { say: input.by ? undefined : "That fork is closed already." };
  if (exit === "discard") return discard(core, fork);
  const saved = exit === "save" && (await save(core, fork, fork.fork));
  if (saved) return saved;

  const isInUse = async (): Promise<boolean> =>
    (await core.store.get("timers", idleTimerId(fork.id))) !== undefined ||
    (await core.store.find("queue", { conversationId: fork.id })).length > 1;
  if (input.by === "timer" && (await isInUse())) return {};
  const changes = await report(core, input, history, fork.fork, signal);
  if (input.by === "timer") {
    if (await isInUse()) return {};
    const what = `closed after ${duration(core.config().forks.idleTimeout)} without a message, and was reported. Reply to any of its messages to open it again.`;
    return { changes: [...changes, ...(await closeFork(core, fork, "idle", what))] };
  }
  const why =
    exit === "save"
      ? "The main conversation has moved on, and saving over it would lose that. "
      : "";
  const what =
    changes.length > 0
      ? "Reported the fork: the main conversation gets a summary."
      : "Closed the fork. There was nothing to report.";
  return {
    say: why + what,
    changes: [...changes, ...(await closeFork(core, fork, "reported", "was reported."))],
  };
}
