/** Everything that a job says passes here, so that each of its messages leads back to it. */

import { capabilitiesAt } from "../../channels/accounts.ts";
import { rememberPlace } from "../../channels/places.ts";
import { compose, type PartContent } from "../../delivery/compose.ts";
import { leaveTheForkFirst, openForkAt } from "../../fork-tracking/active-fork.ts";
import type { MessageText } from "../../kernel/command.ts";
import type { Context } from "../../kernel/context.ts";
import type { Change } from "../../kernel/events.ts";
import type { QuestionHandler } from "../../kernel/feature.ts";
import type { TurnContext } from "../../kernel/turn.ts";
import { askQuestion } from "../../questions/questions.ts";
import { hasNothingToResume, type JobDetails } from "../../records/conversations.ts";
import { messageKey, placeKey, type Route, threadUnder } from "../../records/route.ts";
import { admit } from "../../routing/admit.ts";
import { withAttribution } from "../../routing/send.ts";
import { asQuote, escapeMarkdown } from "../../support/strings.ts";
import { copiesToNotify, piecesWithMentions } from "./notify.ts";
import { lateMark } from "./start.ts";

declare module "../../records/waiting.ts" {
  interface QuestionKinds {
    /** `continueAt` is the index of the Continue button, where the gateway has added one. */
    ping: { continueAt?: number };
  }
}

const CONTINUE = "Continue";

function markIfLate(
  ctx: Context,
  route: Route,
  job: JobDetails | undefined,
  text: MessageText,
): MessageText {
  if (!job?.missedAt) return text;
  const mark = `${lateMark(ctx, route, job.missedAt)}\n\n`;
  return typeof text === "string" ? mark + text : { markdown: mark + text.markdown };
}

export async function post(
  ctx: Context,
  { turn, history: { conversation } }: TurnContext,
  slot: string,
  words: MessageText,
  buttons: string[] = [],
): Promise<Change[]> {
  const { id: turnId, route, conversationId } = turn;
  const job = conversation.kind === "background" ? conversation.job : undefined;
  const { from, notify = [] } = job ?? {};
  const marked = markIfLate(ctx, route, job, words);
  const markdown = typeof marked === "string" ? escapeMarkdown(marked) : marked.markdown;
  const text = from ? { markdown: withAttribution(from, markdown) } : marked;
  const source = {
    conversationId,
    entryId: conversation.head,
    unprompted: true,
    senderId: from?.id,
  };
  const cut = (shown: MessageText): Promise<PartContent[]> =>
    piecesWithMentions(ctx, route, shown, notify);
  const copies = copiesToNotify(ctx, route, text, notify);
  // Where replies are threads, a message inside one cannot be replied to, so it gets a button.
  const needsContinue =
    capabilitiesAt(ctx, route).threadReplies &&
    route.place.threadId &&
    !hasNothingToResume(conversation);
  const labels = needsContinue ? buttons.filter((label) => label !== CONTINUE) : buttons;
  const options = needsContinue ? [...labels, CONTINUE] : labels;
  if (options.length === 0) {
    const content = { pieces: await cut(text), payload: {} };
    return [...(await compose(ctx, { turnId, route, slot, source }, content)), ...copies];
  }
  const data = { continueAt: needsContinue ? labels.length : undefined };
  const question = await askQuestion(ctx, {
    kind: "ping",
    data,
    conversationId,
    turnId,
    route,
    text,
    cut,
    options,
    source,
  });
  return [...question, ...copies];
}

/** A press of a job's button is a reply to its message, with the label as its text. */
export const pingQuestion: QuestionHandler<"ping"> = {
  staysOpen: true,
  async answer(ctx, question, option, action) {
    const { id, asked, repliesTo, messageId } = action;
    const opensThread = capabilitiesAt(ctx, asked).threadReplies && !asked.place.threadId;
    const route =
      opensThread && repliesTo
        ? { ...action.route, place: threadUnder(asked.place, repliesTo.messageId) }
        : action.route;
    const wordless = question.options.indexOf(option) === question.data.continueAt;
    if (wordless && (await openForkAt(ctx, route))) return leaveTheForkFirst(ctx, route);
    const { changes } = await admit(ctx, {
      kind: "message",
      id,
      route,
      at: ctx.now(),
      from: placeKey(route),
      messageId,
      linkId: messageId && messageKey(asked, messageId),
      text: option,
      quote: repliesTo && asQuote(repliesTo.text),
      preface: [],
      files: [],
      repliesTo: repliesTo?.id,
      wordless,
    });
    const seen = route.place.threadId ? [rememberPlace(ctx, route, { rootSeen: true })] : [];
    return { changes: [...seen, ...changes] };
  },
};
