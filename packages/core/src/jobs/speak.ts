/** Everything that a job says passes here, so each of its messages leads back to it. */
import { type Core, repliesInThreads } from "../core.ts";
import { compose, piecesOf } from "../delivery/compose.ts";
import type { AnswerHandler, Run, Wording } from "../feature.ts";
import { asQuote } from "../intake/references.ts";
import type { Change } from "../ports/store.ts";
import { ask } from "../questions/questions.ts";
import { placeKey, threadUnder } from "../records/route.ts";
import { admit } from "../routing/admit.ts";

export async function speak(
  core: Core,
  { turn, history }: Run,
  slot: string,
  text: Wording,
  buttons: string[] = [],
): Promise<Change[]> {
  const { id: turnId, route, conversationId } = turn;
  const source = { conversationId, entryId: history.conversation.head, fromJob: true };
  // Where a reply is a thread, a message that is inside one cannot be replied to.
  const unanswerable = repliesInThreads(core, route) && route.place.threadId;
  const options = unanswerable ? [...buttons, "Continue"] : buttons;
  if (options.length === 0) {
    return compose(
      core,
      { turnId, route, slot, source },
      { pieces: piecesOf(core, route, text), payload: {} },
    );
  }
  const data = { continueAt: unanswerable ? buttons.length : undefined };
  return ask(core, { kind: "ping", data, conversationId, turnId, route, text, options, source });
}

/** A press of a job's button is a reply to its message, with the label for words. */
export const pressOnPing: AnswerHandler<"ping"> = async (core, question, option, act) => {
  const { id, asked, repliesTo } = act;
  const root =
    repliesInThreads(core, asked) && !asked.place.threadId ? repliesTo?.messageId : undefined;
  const route = root ? { ...act.route, place: threadUnder(asked.place, root) } : act.route;
  const { changes } = await admit(core, {
    kind: "message",
    id,
    route,
    at: core.clock.now(),
    from: placeKey(route),
    text: option,
    quote: repliesTo && asQuote(repliesTo.text),
    notes: [],
    files: [],
    repliesTo: repliesTo?.id,
    wordless: question.options.lastIndexOf(option) === question.data.continueAt,
  });
  return { changes };
};
