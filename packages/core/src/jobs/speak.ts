/** Everything that a job says passes here, so each of its messages leads back to it. */
import { type Core, repliesInThreads } from "../core.ts";
import { compose, piecesOf } from "../delivery/compose.ts";
import type { AnswerHandler, Run, Wording } from "../feature.ts";
import { LEAVE_THE_FORK_FIRST } from "../forks/branches.ts";
import { asQuote } from "../intake/references.ts";
import type { Change } from "../ports/store.ts";
import { ask } from "../questions/questions.ts";
import { messageKey, placeKey, threadUnder } from "../records/route.ts";
import { admit } from "../routing/admit.ts";
import { rememberPlace } from "../routing/places.ts";
import { openForkAt } from "../routing/seat.ts";
import { lateMark } from "./start.ts";

const CONTINUE = "Continue";

function markIfLate(core: Core, { conversation: { job } }: Run["history"], text: Wording): Wording {
  if (!job?.missedAt) return text;
  const mark = `${lateMark(core, job.missedAt)}\n\n`;
  return typeof text === "string" ? mark + text : { markdown: mark + text.markdown };
}

export async function speak(
  core: Core,
  { turn, history }: Run,
  slot: string,
  words: Wording,
  buttons: string[] = [],
): Promise<Change[]> {
  const { id: turnId, route, conversationId } = turn;
  const text = markIfLate(core, history, words);
  const source = { conversationId, entryId: history.conversation.head, fromJob: true };
  // Where a reply is a thread, a message that is inside one cannot be replied to.
  const unanswerable = repliesInThreads(core, route) && route.place.threadId;
  const own = unanswerable ? buttons.filter((label) => label !== CONTINUE) : buttons;
  const options = unanswerable ? [...own, CONTINUE] : own;
  if (options.length === 0) {
    return compose(
      core,
      { turnId, route, slot, source },
      { pieces: piecesOf(core, route, text), payload: {} },
    );
  }
  const data = { continueAt: unanswerable ? own.length : undefined };
  return ask(core, { kind: "ping", data, conversationId, turnId, route, text, options, source });
}

/** A press of a job's button is a reply to its message, with the label for words. */
export const pressOnPing: AnswerHandler<"ping"> = async (core, question, option, act) => {
  const { id, asked, repliesTo, messageId } = act;
  const root =
    repliesInThreads(core, asked) && !asked.place.threadId ? repliesTo?.messageId : undefined;
  const route = root ? { ...act.route, place: threadUnder(asked.place, root) } : act.route;
  const wordless = question.options.indexOf(option) === question.data.continueAt;
  if (wordless && (await openForkAt(core, route))) return LEAVE_THE_FORK_FIRST;
  const { changes } = await admit(core, {
    kind: "message",
    id,
    route,
    at: core.clock.now(),
    from: placeKey(route),
    messageId,
    linkId: messageId && messageKey(asked, messageId),
    text: option,
    quote: repliesTo && asQuote(repliesTo.text),
    notes: [],
    files: [],
    repliesTo: repliesTo?.id,
    wordless,
  });
  const seen = route.place.threadId ? [rememberPlace(core, route, { rootSeen: true })] : [];
  return { changes: [...seen, ...changes] };
};
