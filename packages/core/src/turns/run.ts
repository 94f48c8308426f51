/** A turn from its first model call to its last commit. */
import { accountOf, type Core } from "../core.ts";
import { notice } from "../delivery/compose.ts";
import { type Ending, gather, type Run } from "../feature.ts";
import { type Change, remove } from "../ports/store.ts";
import { openQuestions } from "../questions/questions.ts";
import type { Turn } from "../records/work.ts";
import { duration } from "../support/time.ts";
import { showProgress } from "../tools/progress.ts";
import { assistantFor } from "./agent.ts";
import { converse } from "./converse.ts";
import { nextAnswerSlot } from "./step.ts";

export const PROBLEM_SLOT = "problem";

/** A quick answer needs no sign that it is coming. */
const TYPING_AFTER_MS = 200;
const TYPING_EVERY_MS = 4500;

function keepTyping(core: Core, { route, conversationId }: Turn): () => void {
  let timer: NodeJS.Timeout;
  const type = async (): Promise<void> => {
    timer = setTimeout(type, TYPING_EVERY_MS);
    try {
      const waiting = await openQuestions(core, conversationId, "approval");
      if (waiting.length === 0) await accountOf(core, route)?.api?.typing?.(route.place);
    } catch (error) {
      core.log.debug({ error }, "Could not show typing");
    }
  };
  timer = setTimeout(type, TYPING_AFTER_MS);
  return () => clearTimeout(timer);
}

async function endTurn(core: Core, run: Run, ending: Ending, changes: Change[]): Promise<void> {
  const { turn, history } = run;
  const { id: conversationId, job } = history.conversation;
  const slot = {
    turnId: turn.id,
    route: turn.route,
    slot: PROBLEM_SLOT,
    source: { conversationId },
  };
  await core.journal.commit([
    ...changes,
    ...(await showProgress(core, run, "")),
    // A job words its own failure.
    ...(ending.problem && !job ? await notice(core, slot, ending.problem) : []),
    ...(await gather(core, (feature) => feature.endOfTurn?.(core, run, ending))),
    history.settle(),
    remove("turns", turn.id),
  ]);
  if (ending.problem) return;
  for (const feature of core.features) {
    const work = feature.afterTurn?.(core, history.conversation, turn, ending);
    if (!work) continue;
    core.activity.track(work).catch((error: unknown) => {
      if (!core.signal.aborted) core.log.warn({ error }, "Work after a turn failed");
    });
  }
}

/** A job's signal also aborts when its time is up. */
function withDeadline(core: Core, run: Run): { run: Run; release(): void } {
  const limit = core.config().forks.backgroundTimeout;
  const deadline = new AbortController();
  const timeOut = (): void => deadline.abort(new Error(`It took longer than ${duration(limit)}.`));
  return {
    run: { ...run, signal: AbortSignal.any([run.signal, deadline.signal]) },
    release: core.clock.at(core.clock.now() + limit, timeOut),
  };
}

export async function runTurn(core: Core, given: Run): Promise<void> {
  const { conversation } = given.history;
  const { run, release } = conversation.job
    ? withDeadline(core, given)
    : { run: given, release: keepTyping(core, given.turn) };
  try {
    await core.toolbox.ready;
    const assistant = assistantFor(core, conversation);
    const { changes, ...ending } = await converse(core, run, assistant, run.history);
    await endTurn(core, run, ending, changes);
  } finally {
    release();
  }
}

export async function parkTurn(core: Core, run: Run): Promise<void> {
  core.log.error(
    { conversation: run.turn.conversationId },
    "A turn was cut off three times, and is parked",
  );
  const problem =
    "I was cut off three times while working on this, so I have set it aside. Ask again to retry.";
  const answer = nextAnswerSlot(run);
  const isCompacted = run.history.entries.some(
    ({ kind, turnId }) => kind === "compaction" && turnId === run.turn.id,
  );
  const unfinished = isCompacted ? [answer] : [answer, { ...answer, slot: "compaction" }];
  const removals = await Promise.all(unfinished.map((slot) => notice(core, slot, "")));
  await endTurn(core, run, { text: "", problem }, removals.flat());
}
