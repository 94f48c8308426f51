/** Recognises an answer, pressed or typed, and hands it to the feature that asked. */
import { accountOf, type Core, repliesInThreads } from "../core.ts";
import type { Act, AnswerHandler, Outcome } from "../feature.ts";
import {
  type Address,
  chatKey,
  personScope,
  placeKey,
  scopeOf,
  threadUnder,
} from "../records/route.ts";
import type { Link, Question, QuestionData } from "../records/work.ts";

export interface Choice {
  question: Question;
  option: string;
  /** The question's message. */
  link?: Link;
}

const LONGEST_TYPED_ANSWER = 45;

export async function pressedChoice(
  core: Core,
  at: Address,
  value: string,
): Promise<Choice | undefined> {
  const [id = "", index] = value.split(":");
  const question = await core.store.get("questions", id);
  const option = question?.options[Number(index)];
  // A button's value is only a claim: it counts in the chat where the question was asked.
  return question && option && chatKey(question.route) === chatKey(at)
    ? { question, option }
    : undefined;
}

async function newestAt(core: Core, at: Address): Promise<Link | undefined> {
  const [newest] = await core.store.find(
    "links",
    { placeKey: placeKey(at) },
    { newestFirst: true, limit: 1 },
  );
  // A reply thread in a direct chat counts as that chat.
  const mayHaveThread =
    at.place.chatType === "direct" && !at.place.threadId && repliesInThreads(core, at);
  if (!newest || !mayHaveThread) return newest;
  return (
    (await newestAt(core, { ...at, place: threadUnder(at.place, newest.messageId) })) ?? newest
  );
}

/** Another of our bots may be in the same group, and its question be the one that is meant. */
async function hasSiblingSpoken(core: Core, at: Address, since: Link): Promise<boolean> {
  if (at.place.chatType === "direct") return false;
  for (const { channel, accountId } of core.accounts.values()) {
    if (channel !== at.channel || accountId === at.accountId) continue;
    const where = { placeKey: placeKey({ ...at, accountId }) };
    const links = await core.store.find("links", where, { newestFirst: true, limit: 5 });
    if (links.some(({ fromSelf, at }) => fromSelf && at >= since.at)) return true;
  }
  return false;
}

/** A label counts as a reply to its question, or while the question is the place's newest message. */
export async function typedChoice(
  core: Core,
  { asked: at, repliesTo, root }: Act,
  text: string,
): Promise<Choice | undefined> {
  if (text.length > LONGEST_TYPED_ANSWER) return undefined;
  const typed = text.trim().replace(/[.!]$/, "").toLowerCase();
  const numbered = !accountOf(core, at)?.plugin.buttons;
  const newest = await newestAt(core, at);
  const isAskedLast = newest?.questionId && !(await hasSiblingSpoken(core, at, newest));
  for (const link of [repliesTo ?? root, isAskedLast ? newest : undefined]) {
    if (!link?.questionId) continue;
    const question = await core.store.get("questions", link.questionId);
    if (question?.state !== "open") continue;
    // A ping never closes. Once talk goes on under it, a "yes" is about that talk.
    if (question.kind === "ping" && link === root && newest) continue;
    const option = question.options.find(
      (label, index) => label.toLowerCase() === typed || (numbered && typed === String(index + 1)),
    );
    if (option) return { question, option, link };
  }
  return undefined;
}

function handlerFor<Kind extends keyof QuestionData>(
  core: Core,
  kind: Kind,
): AnswerHandler<Kind> | undefined {
  return core.features.map((feature) => feature.answers?.[kind]).find(Boolean);
}

/** A direct chat may have passed to another person since it was asked. */
async function isOpenTo(core: Core, question: Question, { route }: Act): Promise<boolean> {
  if (question.state !== "open") return false;
  const asker = await core.store.get("conversations", question.conversationId);
  return !asker?.scope.startsWith(personScope("")) || asker.scope === scopeOf(route);
}

export async function answer(core: Core, choice: Choice | undefined, act: Act): Promise<Outcome> {
  const handler =
    choice &&
    (await isOpenTo(core, choice.question, act)) &&
    handlerFor(core, choice.question.kind);
  if (!handler) return { say: "That button is no longer active, so nothing was done." };
  return handler(core, choice.question, choice.option, {
    ...act,
    repliesTo: choice.link ?? act.repliesTo,
  });
}
