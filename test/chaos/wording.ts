/** Questions and answers that say what they are, so that a chat can be checked by reading it. */
import type { App } from "../support/world.ts";

/** A part is over half of this, so no two share a message. */
const LIMITS: Record<App, number> = { telegram: 4096, discord: 2000, slack: 4000 };

export interface Label {
  /** The numbers of the questions that the answer covers, in the order that the model got them. */
  covers: number[];
  /** Which model call wrote it. */
  call: number;
  /** From 1. */
  part: number;
  of: number;
}

export const question = (app: App, number: number): string => `${app} question ${number}`;

export function questionsIn(text: string): { app: App; number: number }[] {
  return [...text.matchAll(/^(\w+) question (\d+)$/gm)].map(([, app, number]) => ({
    app: app as App,
    number: Number(number),
  }));
}

/** One part of an answer: its label, then the rest. */
export function partText(app: App, { covers, call, part, of }: Label): [string, string] {
  const words = of > 1 ? (LIMITS[app] * 0.7) / 5 : 5;
  return [
    `Answer to ${covers.join(" ")} by call ${call} part ${part} of ${of} says this `,
    `${"word ".repeat(words)}end`,
  ];
}

export function labelOf(text: string): Label | undefined {
  const [, covers, call, part, of] =
    /^Answer to ([\d ]+) by call (\d+) part (\d) of (\d)/.exec(text) ?? [];
  if (!covers) return undefined;
  return {
    covers: covers.split(" ").map(Number),
    call: Number(call),
    part: Number(part),
    of: Number(of),
  };
}
