/** Asking and closing questions. One durable kind of row serves approvals, offers and cards. */
import {
  compose,
  notice,
  noticePayload,
  type PartContent,
  piecesOf,
  revisePart,
} from "../delivery/compose.ts";
import type { MessageText } from "../kernel/command.ts";
import type { Context } from "../kernel/context.ts";
import { type Change, emit } from "../kernel/events.ts";
import { findHandler, type QuestionHandler, type TimerHandler } from "../kernel/feature.ts";
import { setTimer } from "../kernel/work.ts";
import { expectRow, insert, remove, update } from "../ports/changes.ts";
import type { MessageSource } from "../records/messages.ts";
import type { Question, QuestionKind } from "../records/waiting.ts";
import { newId } from "../support/ids.ts";
import { escapeMarkdown } from "../support/strings.ts";
import { fitsButtons } from "./button-limits.ts";

export interface NewQuestion<Kind extends QuestionKind>
  extends Omit<Question<Kind>, "id" | "at" | "state" | "answer"> {
  id?: string;
  text: MessageText;
  /** Cuts the text into parts. Default: `piecesOf`. */
  cut?(text: MessageText): Promise<PartContent[]>;
  /** The question closes as `expired` after this many milliseconds. */
  lifetime?: number;
  source?: MessageSource;
}

export const handlerFor = <Kind extends QuestionKind>(
  ctx: Context,
  kind: Kind,
): QuestionHandler<Kind> | undefined => findHandler(ctx, (feature) => feature.questions?.[kind]);

function withNumberedOptions(text: MessageText, options: string[]): MessageText {
  const choices = `\n\n${options.map((option, index) => `(${index + 1}) ${option}`).join("  ")}`;
  return typeof text === "string" ? text + choices : { markdown: text.markdown + choices };
}

export async function askQuestion<Kind extends QuestionKind>(
  ctx: Context,
  { id = newId(), text, cut: ownCut, lifetime, source, ...question }: NewQuestion<Kind>,
): Promise<Change[]> {
  const { turnId, route, options, conversationId } = question;
  const at = ctx.now();
  const cut = async (shown: MessageText): Promise<PartContent[]> =>
    ownCut?.(shown) ?? piecesOf(ctx, route, shown);
  const bare = await cut(text);
  const hasOptions = options.length > 0;
  const hasButtons = hasOptions && fitsButtons(ctx, route, options, bare);
  const isNumbered = (hasOptions && !hasButtons) || undefined;
  const slot = { turnId, route, slot: id, source: { conversationId, ...source, questionId: id } };
  const message = await compose(ctx, slot, {
    pieces: isNumbered ? await cut(withNumberedOptions(text, options)) : bare,
    payload: noticePayload(route),
    buttons: hasButtons
      ? options.map((label, index) => ({ label, value: `${id}:${index}` }))
      : undefined,
  });
  const expiry = lifetime
    ? setTimer({ id, kind: "question", data: { questionId: id }, at: at + lifetime })
    : [];
  return [
    insert("questions", { ...question, id, at, isNumbered, state: "open" }),
    ...message,
    ...expiry,
  ];
}

/**
 * Closes a question. The commit fails with a `Conflict` if it is closed already, so an answer counts
 * once. Its message loses its buttons and shows `verdict`, below the question's `wording` if any.
 */
export async function closeQuestion(
  ctx: Context,
  question: Question,
  answer: string,
  verdict?: string,
): Promise<Change[]> {
  const { id, turnId, route, wording } = question;
  const text =
    verdict && wording ? { markdown: `${wording}\n\n**${escapeMarkdown(verdict)}**` } : verdict;
  const parts = await ctx.store.find("parts", { turnId, slot: id });
  const message =
    text && parts[0]
      ? await notice(ctx, { turnId, route, slot: id, source: parts[0].source }, text)
      : parts.flatMap((part) => revisePart({ ...part, buttons: undefined }, part));
  return [
    expectRow("questions", id, { state: "open" }),
    update("questions", id, { state: "closed", answer }),
    remove("timers", id),
    ...message,
    emit("questionClosed", { questionId: id }),
  ];
}

export async function closeQuestions(
  ctx: Context,
  questions: Question[],
  answer: string,
  verdict?: string,
): Promise<Change[]> {
  const closing = questions.map((question) => closeQuestion(ctx, question, answer, verdict));
  return (await Promise.all(closing)).flat();
}

export async function openQuestions<Kind extends QuestionKind>(
  { store }: Pick<Context, "store">,
  conversationId: string,
  kind: Kind,
): Promise<Question<Kind>[]> {
  const where = { conversationId, state: "open", kind: kind as QuestionKind } as const;
  return (await store.find("questions", where)) as Question<Kind>[];
}

/** For a conversation whose head is being replaced: closes the questions about its last entry. */
export async function closeQuestionsAboutHead(
  ctx: Context,
  conversationId: string,
): Promise<Change[]> {
  const open = await ctx.store.find("questions", { conversationId, state: "open" });
  return closeQuestions(
    ctx,
    open.filter(({ kind }) => handlerFor(ctx, kind)?.isAboutHead),
    "closed",
  );
}

export const expireQuestion: TimerHandler<"question"> = async (ctx, { data }) => {
  const question = await ctx.store.get("questions", data.questionId);
  if (question?.state !== "open") return [];
  return closeQuestion(ctx, question, "expired", question.wording && "Nobody answered in time.");
};
