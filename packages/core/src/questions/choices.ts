/** Recognises the choice of an option, pressed or typed, and hands it to the feature that asked. */
import { capabilitiesAt } from "../channels/accounts.ts";
import { routeAfterMove } from "../channels/moved-chats.ts";
import type { Outcome, UserAction } from "../kernel/command.ts";
import type { Context, DecisionContext } from "../kernel/context.ts";
import type { MessageLink } from "../records/messages.ts";
import {
  type Address,
  assistantOfKey,
  chatKey,
  personOfScope,
  placeKey,
  scopeOf,
  threadUnder,
} from "../records/route.ts";
import type { Question } from "../records/waiting.ts";
import { ownValue } from "../support/objects.ts";
import { handlerFor } from "./questions.ts";

export interface Choice {
  question: Question;
  option: string;
  /** The question's message. */
  link?: MessageLink;
}

export const NO_LONGER_ACTIVE = "That button is no longer active, so nothing was done.";

const LONGEST_TYPED_CHOICE = 45;

export async function pressedChoice(
  ctx: Context,
  at: Address,
  value: string,
): Promise<Choice | undefined> {
  const [id = "", index] = value.split(":");
  const question = await ctx.store.get("questions", id);
  const option = question?.options[Number(index)];
  // A client can send any value, so it counts only in the chat where the question was asked.
  return question && option && chatKey(await routeAfterMove(ctx, question.route)) === chatKey(at)
    ? { question, option }
    : undefined;
}

async function newestMessage(ctx: Context, at: Address): Promise<MessageLink | undefined> {
  const options = { newestFirst: true, limit: 1 };
  const [newest] = await ctx.store.find("links", { placeKey: placeKey(at) }, options);
  // A reply thread in a direct chat counts as that chat.
  const mayHaveThread =
    at.place.chatType === "direct" && !at.place.threadId && capabilitiesAt(ctx, at).threadReplies;
  if (!newest || !mayHaveThread) return newest;
  const thread = { ...at, place: threadUnder(at.place, newest.messageId) };
  return (await newestMessage(ctx, thread)) ?? newest;
}

/** Another of the gateway's bots may be in the same group, and its question be the one that is meant. */
async function hasOtherBotSpoken(ctx: Context, at: Address, since: MessageLink): Promise<boolean> {
  if (at.place.chatType === "direct") return false;
  for (const { channel, accountId } of ctx.accounts.values()) {
    if (channel !== at.channel || accountId === at.accountId) continue;
    const where = { placeKey: placeKey({ ...at, accountId }) };
    const links = await ctx.store.find("links", where, { newestFirst: true, limit: 5 });
    if (links.some(({ fromSelf, at }) => fromSelf && at >= since.at)) return true;
  }
  return false;
}

/** A typed label counts in a reply to its question, or while that is the place's newest message. */
export async function typedChoice(
  ctx: Context,
  { asked, repliesTo, root }: UserAction,
  text: string,
): Promise<Choice | undefined> {
  if (text.length > LONGEST_TYPED_CHOICE) return undefined;
  const typed = text.trim().replace(/[.!]$/, "").toLowerCase();
  const newest = await newestMessage(ctx, asked);
  const wasAskedLast = newest?.questionId && !(await hasOtherBotSpoken(ctx, asked, newest));
  for (const link of [repliesTo ?? root, wasAskedLast ? newest : undefined]) {
    if (!link?.questionId) continue;
    const question = await ctx.store.get("questions", link.questionId);
    if (question?.state !== "open") continue;
    // Once talk goes on under a question that never closes, a "yes" is about that talk.
    if (link === root && newest && handlerFor(ctx, question.kind)?.staysOpen) continue;
    const numbered = question.isNumbered || !capabilitiesAt(ctx, asked).buttons;
    const meant = ownValue(handlerFor(ctx, question.kind)?.synonyms, typed);
    const option = question.options.find(
      (label, index) =>
        label === meant ||
        label.toLowerCase() === typed ||
        (numbered && typed === String(index + 1)),
    );
    if (option) return { question, option, link };
  }
  return undefined;
}

/** A chat may have passed to another person or another assistant since the question was asked. */
async function mayAnswer(ctx: Context, question: Question, action: UserAction): Promise<boolean> {
  if (question.state !== "open") return false;
  const handler = handlerFor(ctx, question.kind);
  const scope = (await ctx.store.get("conversations", question.conversationId))?.scope;
  if (!scope || handler?.checksAnswerer) return true;
  if (personOfScope(scope) !== undefined) return scope === scopeOf(action.route);
  // The answer to a question that stays open is a message, and is routed like any other.
  return handler?.staysOpen === true || assistantOfKey(scope) === action.route.assistant;
}

export async function answerQuestion(
  ctx: DecisionContext,
  choice: Choice | undefined,
  action: UserAction,
): Promise<Outcome> {
  const handler =
    choice &&
    (await mayAnswer(ctx, choice.question, action)) &&
    handlerFor(ctx, choice.question.kind);
  if (!handler) return { say: NO_LONGER_ACTIVE };
  const repliesTo = choice.link ?? action.repliesTo;
  return handler.answer(ctx, choice.question, choice.option, { ...action, repliesTo });
}
