/** Judges a run by what the chats show. It never looks at the gateway's log or database. */
import type { Place } from "@forkline/sdk";
import type { SeenMessage } from "@forkline/testkit";
import type { App } from "../support/world.ts";
import type { Asked } from "./people.ts";
import { type Label, labelOf, partText } from "./wording.ts";

export interface Shown extends SeenMessage {
  app: App;
  /** The gateway cannot have known whether this send arrived. */
  inDoubt: boolean;
}

/** A line for each case. Only `repeatedInDoubt` may have any. */
export interface Findings {
  unanswered: string[];
  wrongPlace: string[];
  wrongOrder: string[];
  modeBreaches: string[];
  /** Every message that is no part of an answer: a copy, a stale preview or a notice. */
  duplicates: string[];
  repeatedInDoubt: string[];
}

export const noFindings = (): Findings => ({
  unanswered: [],
  wrongPlace: [],
  wrongOrder: [],
  modeBreaches: [],
  duplicates: [],
  repeatedInDoubt: [],
});

export function combine(all: Findings[]): Findings {
  const sum = noFindings();
  for (const kind of Object.keys(sum) as (keyof Findings)[]) {
    sum[kind] = all.flatMap((findings) => findings[kind]);
  }
  return sum;
}

interface Answer {
  questions: Asked[];
  newest: Asked;
  parts: Shown[];
}

const keyOf = (app: App, { chatId, threadId = "" }: Place): string =>
  `${app}/${chatId}/${threadId}`;

const describe = ({ app, place, id, text }: Shown): string =>
  `${keyOf(app, place)} #${id}: ${text.slice(0, 70)}`;

/** The answers whose every part is there in full. Of several copies of a part, the last counts. */
function wholeAnswers(asked: Asked[], shown: Shown[]): Answer[] {
  const byCall = new Map<string, { label: Label; parts: Shown[] }>();
  for (const message of shown) {
    const label = labelOf(message.text);
    if (!label || message.text !== partText(message.app, label).join("")) continue;
    const key = `${label.covers}/${label.call}`;
    const { parts = [] } = byCall.get(key) ?? {};
    parts[label.part - 1] = message;
    byCall.set(key, { label, parts });
  }
  return [...byCall.values()].flatMap(({ label, parts }) => {
    const questions = label.covers.flatMap((number) => asked[number - 1] ?? []);
    const newest = questions.at(-1);
    return newest && parts.filter(Boolean).length === label.of ? { questions, newest, parts } : [];
  });
}

/** Where a question has several answers, the last counts and the others are duplicates. */
function answersIn(asked: Asked[], shown: Shown[]): Answer[] {
  const answered = new Set<Asked>();
  return wholeAnswers(asked, shown)
    .reverse()
    .filter(({ questions }) => {
      if (questions.some((question) => answered.has(question))) return false;
      for (const question of questions) answered.add(question);
      return true;
    })
    .reverse();
}

export function unanswered(asked: Asked[], shown: Shown[]): Asked[] {
  const answered = new Set(answersIn(asked, shown).flatMap(({ questions }) => questions));
  return asked.filter((question) => !answered.has(question));
}

/** A question's own place for its answer, and those of the earlier pieces of its burst. */
function expectedPlaces({ app, place, mode, id, follows }: Asked): string[] {
  const opensThread = app === "slack" && mode !== "off" && !place.threadId;
  if (!opensThread) return [keyOf(app, place)];
  const own = keyOf(app, { ...place, threadId: String(id) });
  return [own, ...(follows ? expectedPlaces(follows) : [])];
}

/** Questions share an answer if they are from one place, or from the place of that answer. */
function isInPlace({ app, place }: Shown, { questions, newest, parts }: Answer): boolean {
  const here = keyOf(app, place);
  const belongs = (one: Asked): boolean =>
    keyOf(one.app, one.place) === keyOf(app, newest.place) || expectedPlaces(one).includes(here);
  return (
    expectedPlaces(newest).includes(here) &&
    here === keyOf(app, parts[0]?.place ?? place) &&
    questions.every(belongs)
  );
}

function expectedQuote({ app, mode, id }: Asked, index: number): string | undefined {
  const quotes = mode === "all" || (mode === "first" && index === 0);
  return quotes && app !== "slack" ? id : undefined;
}

/** One person's questions in one place are answered in order, and so are the parts. */
function outOfOrder(answers: Answer[], shown: Shown[]): Shown[] {
  const positions = new Map(shown.map((message, index) => [message, index]));
  const rises = (values: number[]): boolean =>
    values.every((value, index) => value > (values[index - 1] ?? -1));
  const latest = new Map<string, Answer>();
  return answers.flatMap((answer) => {
    const { newest } = answer;
    const answeredIn = keyOf(newest.app, (answer.parts[0] ?? newest).place);
    const key = [keyOf(newest.app, newest.place), answeredIn, newest.from].join();
    const both = [latest.get(key) ?? [], answer].flat();
    latest.set(key, answer);
    const inOrder =
      rises(both.flatMap(({ questions }) => questions.map(({ number }) => number))) &&
      rises(both.flatMap(({ parts }) => parts.map((part) => positions.get(part) ?? -1)));
    return inOrder ? [] : answer.parts.slice(0, 1);
  });
}

/** `shown` is in the order of arrival within each app, without deleted messages. */
export function check(asked: Asked[], shown: Shown[]): Findings {
  const answers = answersIn(asked, shown);
  const partsWhere = (wrong: (part: Shown, answer: Answer, index: number) => boolean): string[] =>
    answers
      .flatMap((answer) => answer.parts.filter((part, index) => wrong(part, answer, index)))
      .map(describe);
  const used = new Set(answers.flatMap(({ parts }) => parts));
  const extra = shown.filter((message) => !used.has(message));
  const excused = ({ app, inDoubt, text }: Shown): boolean =>
    app === "telegram" && inDoubt && labelOf(text) !== undefined;
  return {
    unanswered: unanswered(asked, shown).map(
      ({ app, place, number }) => `${keyOf(app, place)}: question ${number}`,
    ),
    wrongPlace: partsWhere((part, answer) => !isInPlace(part, answer)),
    wrongOrder: outOfOrder(answers, shown).map(describe),
    modeBreaches: partsWhere(
      ({ replyToId }, { newest }, index) => replyToId !== expectedQuote(newest, index),
    ),
    duplicates: extra.filter((message) => !excused(message)).map(describe),
    repeatedInDoubt: extra.filter(excused).map(describe),
  };
}

export function faultsIn({ repeatedInDoubt: _, ...faults }: Findings): string[] {
  return Object.entries(faults).flatMap(([kind, lines]) => lines.map((line) => `${kind} ${line}`));
}
