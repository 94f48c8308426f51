/** A routine that is due every minute of a run, and has to run once each time. */
import type { Chat } from "../support/chat.ts";
import type { World } from "../support/world.ts";
import { type Findings, noFindings } from "./check.ts";

/** No other test person writes in this chat. */
const USER = 9;
const MINUTE_MS = 60_000;
/** A run that fell due this shortly before the end need not have finished. */
const RUN_MS = 15_000;

const minutesBetween = (from: number, to: number): number =>
  Math.floor(to / MINUTE_MS) - Math.floor(from / MINUTE_MS);

export class Routine {
  readonly chat: Chat;
  readonly #configuredAt = Date.now();
  #runningAt = Number.NaN;
  #endedAt = Number.NaN;

  /** Slack can tell whether a send has arrived, so a second message there means a second run. */
  constructor(world: World) {
    this.chat = world.direct("slack", USER);
    const to = `slack:${this.chat.place.chatId}`;
    world.configure({
      routines: { minutely: { cron: "* * * * *", prompt: "The minute's run", to, isolated: true } },
    });
  }

  get runs(): number {
    return this.chat.messages().length;
  }

  started(): void {
    this.#runningAt = Date.now();
  }

  ended(): void {
    this.#endedAt = Date.now();
  }

  findings(): Findings {
    const fewest = minutesBetween(this.#runningAt, this.#endedAt - RUN_MS);
    const most = minutesBetween(this.#configuredAt, this.#endedAt);
    const line = `slack/routine: ran ${this.runs} times, and was due ${fewest} to ${most} times`;
    return {
      ...noFindings(),
      unanswered: this.runs < fewest ? [line] : [],
      duplicates: this.runs > most ? [line] : [],
    };
  }
}
