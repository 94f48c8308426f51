/**
 * Rows that wait: for a person, for a time, or for a slow call. Each has kinds, and the code that
 * owns a kind adds it to the matching interface with `declare module`.
 */
import type { Json } from "@forkline/sdk";
import type { AccountRef, Route } from "./route.ts";

/** The data of each kind of question. */
// biome-ignore lint/suspicious/noEmptyInterface: features merge their kinds into it
export interface QuestionKinds {}

export type QuestionKind = keyof QuestionKinds;

export interface Question<Kind extends QuestionKind = QuestionKind> {
  id: string;
  kind: Kind;
  data: QuestionKinds[Kind];
  conversationId: string;
  turnId: string;
  route: Route;
  options: string[];
  /** The options were written out with numbers, and not shown as buttons. */
  isNumbered?: true;
  /** The question's Markdown, kept where its message is to show how it was answered. */
  wording?: string;
  at: number;
  state: "open" | "closed";
  /** One of `options`, or the reason why the question closed unanswered. */
  answer?: string;
}

/** The data of each kind of timer. */
export interface TimerKinds {
  /** Closes a question that nobody answered. */
  question: { questionId: string };
}

export type TimerKind = keyof TimerKinds;

export interface Timer<Kind extends TimerKind = TimerKind> {
  id: string;
  kind: Kind;
  data: TimerKinds[Kind];
  /** When the timer is due. */
  at: number;
  scope?: string;
  /** Why the timer's handler failed when it was last due. */
  failure?: string;
}

/** The `input` and `result` of each kind of effect. Both are stored as JSON. */
// biome-ignore lint/suspicious/noEmptyInterface: the owners of effects merge their kinds into it
export interface EffectKinds {}

export type EffectKind = keyof EffectKinds;
export type EffectInput<Kind extends EffectKind> = EffectKinds[Kind]["input"];
export type EffectResult<Kind extends EffectKind> = EffectKinds[Kind]["result"];

/** A call to a platform or a server that a decision asked for. The effect loop carries it out. */
export interface Effect<Kind extends EffectKind = EffectKind> {
  id: string;
  kind: Kind;
  input: EffectInput<Kind>;
  /** The account that has to be open for the call. */
  account?: AccountRef;
  /** The id of the work that waits for the result. With none, the row is removed when it is done. */
  waiterId?: string;
  /** The key of the loop that holds that work. */
  loopKey?: string;
  at: number;
  /** `started` is only stored for a call that is not safe to repeat. */
  state: "due" | "started" | "done" | "failed";
  result?: Json;
  failure?: string;
  /** The files that the effect stored. They are removed unless its waiter goes on to use them. */
  fileIds?: string[];
}
