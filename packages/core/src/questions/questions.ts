/** One durable kind of question serves approvals, offers, cards and a ping's buttons. */
import { accountOf, type Core } from "../core.ts";
import { compose, notice, noticePayload, piecesOf, revise } from "../delivery/compose.ts";
import type { Feature, Wording } from "../feature.ts";
import { type Change, expect, insert, put, remove, update } from "../ports/store.ts";
import type { Question, QuestionData, Source } from "../records/work.ts";
import { newId } from "../support/ids.ts";
import { literal } from "../support/words.ts";

export interface Asking<Kind extends keyof QuestionData>
  extends Pick<
    Question<Kind>,
    "kind" | "data" | "conversationId" | "turnId" | "route" | "options" | "wording"
  > {
  id?: string;
  text: Wording;
  /** It closes as `expired` after this long. */
  lifetime?: number;
  source?: Source;
}

function withChoices(text: Wording, options: string[]): Wording {
  const choices = `\n\n${options.map((option, index) => `(${index + 1}) ${option}`).join("  ")}`;
  return typeof text === "string" ? text + choices : { markdown: text.markdown + choices };
}

export async function ask<Kind extends keyof QuestionData>(
  core: Core,
  { id = newId(), text, lifetime, source, ...asking }: Asking<Kind>,
): Promise<Change[]> {
  const { turnId, route, options, conversationId } = asking;
  const at = core.clock.now();
  const hasButtons = accountOf(core, route)?.plugin.buttons;
  const slot = { turnId, route, slot: id, source: { conversationId, ...source, questionId: id } };
  const message = await compose(core, slot, {
    pieces: piecesOf(core, route, hasButtons ? text : withChoices(text, options)),
    payload: noticePayload(route),
    buttons: hasButtons
      ? options.map((label, index) => ({ label, value: `${id}:${index}` }))
      : undefined,
  });
  const expiry = lifetime
    ? [put("timers", { id, kind: "question", data: { questionId: id }, at: at + lifetime })]
    : [];
  return [insert("questions", { ...asking, id, at, state: "open" }), ...message, ...expiry];
}

/**
 * Closes a question, with a conflict if it is closed already, so it works once. Its message loses
 * its buttons, and shows `verdict` if that is given: under its wording if it kept that, else alone.
 */
export async function close(
  core: Core,
  question: Question,
  answer: string,
  verdict?: string,
): Promise<Change[]> {
  const { id, turnId, route, wording } = question;
  const text = verdict && wording ? { markdown: `${wording}\n\n**${literal(verdict)}**` } : verdict;
  const parts = await core.store.find("parts", { turnId, slot: id });
  const message =
    text && parts[0]
      ? await notice(core, { turnId, route, slot: id, source: parts[0].source }, text)
      : parts.flatMap((part) => revise({ ...part, buttons: undefined }, part));
  return [
    expect("questions", id, { state: "open" }),
    update("questions", id, { state: "closed", answer }),
    remove("timers", id),
    ...message,
  ];
}

export async function openQuestions<Kind extends keyof QuestionData>(
  core: Core,
  conversationId: string,
  kind: Kind,
): Promise<Question<Kind>[]> {
  const found = await core.store.find("questions", { conversationId, state: "open", kind });
  return found as Question<Kind>[];
}

/** Closes each of these questions. */
export async function closeAll(
  core: Core,
  questions: Question[],
  answer: string,
  verdict?: string,
): Promise<Change[]> {
  return (
    await Promise.all(questions.map((question) => close(core, question, answer, verdict)))
  ).flat();
}

export const questionExpiry: Feature = {
  timers: {
    async question(core, { data }) {
      const question = await core.store.get("questions", data.questionId);
      return question?.state === "open"
        ? close(core, question, "expired", question.wording && "Nobody answered in time.")
        : [];
    },
  },
};
