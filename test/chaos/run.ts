/** People write, the platforms and the model misbehave, and the gateway is killed again and again. */
import { setTimeout as sleep } from "node:timers/promises";
import type { Fault } from "@forkline/testkit";
import { startPostgres } from "../postgres/server.ts";
import { APPS, World } from "../support/world.ts";
import { Cast } from "./cast.ts";
import { check, combine, type Findings, noFindings, type Shown, unanswered } from "./check.ts";
import { Dice } from "./dice.ts";
import type { Episode, Outage } from "./episode.ts";
import { eventually } from "./eventually.ts";
import { loadFolder } from "./folder.ts";
import { Prompts, unreliableModel } from "./model.ts";
import { type Asked, People } from "./people.ts";
import { enforceRateLimits, type RateLimits } from "./rate-limits.ts";
import { Routine } from "./routine.ts";
import { type FleetPlan, severalGateways } from "./several-gateways.ts";
import { oneGateway, type StrikeContext, type Target } from "./target.ts";

export interface Plan {
  seed: number;
  messages: number;
  kills: number;
  /** How long to wait for an answer before the run ends without it. */
  patienceMs: number;
  /** Where each episode is played. */
  episodes: "every app" | "one app" | "nowhere";
  rateLimits: RateLimits;
  /** The longest time for which an outage goes on after people have written in it. */
  outageMs: number;
  /** Several gateways on PostgreSQL, whose faults take the place of the kills and the outages. */
  fleet?: FleetPlan;
  /** Runs after each kill, to break recovery on purpose. */
  sabotage?(world: World): Promise<unknown>;
  onKill?(kills: number, messages: number): void;
}

export interface Report {
  messages: number;
  kills: number;
  faults: Record<string, number>;
  /** How many rounds of each episode were played. */
  episodes: Record<string, number>;
  findings: Findings;
  /** Requests that an emulator turned down as invalid. */
  refused: unknown[];
}

const WARM_UP_MS = 60_000;

const EPISODES = await loadFolder<Episode>("episodes");
const OUTAGES = (await loadFolder<Outage>("outages")).filter(([, one]) => one.isPossible !== false);

const FAULTS: Fault[] = [
  { kind: "rate-limit", retryAfterMs: 200 },
  { kind: "server-error" },
  { kind: "reset-before" },
  { kind: "reset-after" },
];

export class Chaos {
  readonly #plan: Plan;
  readonly #world: World;
  readonly #people: People;
  readonly #cast: Cast;
  readonly #dice: Dice;
  readonly #ending = new AbortController();
  readonly #faults: Record<string, number> = {};
  /** The last Telegram message in each place at a kill or a cut: its receipt may not have been stored. */
  readonly #cutOff = new Set<string>();
  readonly #target: Target;
  readonly #routine: Routine | undefined;
  #kills = 0;

  private constructor(plan: Plan, world: World, people: People, target: Target) {
    this.#target = target;
    this.#routine = plan.fleet && new Routine(world);
    this.#plan = plan;
    this.#world = world;
    this.#people = people;
    this.#dice = new Dice(plan.seed);
    const { seed, patienceMs, episodes } = plan;
    const prompts = new Prompts();
    this.#cast = new Cast(
      episodes === "nowhere" ? [] : EPISODES,
      { seed, onEveryApp: episodes === "every app" },
      { world, prompts, patienceMs, signal: this.#ending.signal, kills: () => this.#kills },
    );
    enforceRateLimits(world, plan.rateLimits);
    world.model.respondWith(unreliableModel(seed, prompts, (fault) => this.#count(fault)));
  }

  static async run(plan: Plan): Promise<Report> {
    const { fleet } = plan;
    const server = fleet && (await startPostgres({ isDurable: true }));
    const world = await World.open({ apps: APPS, model: { record: false }, postgres: server?.url });
    try {
      const target = fleet && server ? severalGateways(world, server, fleet) : oneGateway(world);
      const chaos = new Chaos(plan, world, await People.gather(world), target);
      await chaos.#play();
      return chaos.#report();
    } finally {
      await world.close();
      await server?.close();
    }
  }

  async #play(): Promise<void> {
    const { asked, seats } = this.#people;
    // Discord and Slack are only caught up on in chats that the gateway has seen.
    await this.#target.start();
    this.#routine?.started();
    for (const seat of seats) await this.#people.ask(seat);
    await this.#cast.warmUp();
    if (!(await this.#answered(asked.length, WARM_UP_MS))) return;

    const { signal } = this.#ending;
    const episodes = this.#cast.play(() => this.#kills < this.#plan.kills && !signal.aborted);
    const isAnswered = (await this.#killAgainAndAgain()) && (await this.#answered(asked.length));
    if (!isAnswered) this.#ending.abort();
    await episodes;
    // Previews that an answer no longer needs are removed after it.
    const isTidy = (): boolean => this.#findings().duplicates.length === 0;
    if (this.#findings().unanswered.length === 0) await eventually(isTidy, this.#plan.patienceMs);
    // A clean stop lets what is still on its way arrive, such as a copy.
    await this.#target.stop();
    this.#routine?.ended();
  }

  /** Returns false if it has to end early, because a question stays unanswered. */
  async #killAgainAndAgain(): Promise<boolean> {
    const { kills, messages, patienceMs, onKill } = this.#plan;
    const { asked } = this.#people;
    const askedByKill: number[] = [];
    while (this.#kills < kills) {
      // A turn that is cut off three times is parked, so no question meets a third kill.
      if (!(await this.#answered(askedByKill.at(-2) ?? 0))) return false;
      await eventually(() => !this.#cast.waitsSinceBefore(this.#kills - 1), patienceMs);
      const share = Math.ceil(Math.max(0, messages - asked.length) / (kills - this.#kills));
      const whileDown = this.#dice.below(Math.ceil(share / 2));
      await this.#talkUntilKilled(share - whileDown);
      askedByKill.push(asked.length);
      await this.#talk(whileDown);
      await this.#restart();
      onKill?.(this.#kills, asked.length);
    }
    return true;
  }

  /** Every second run has an outage, of each kind in turn. Some outages last until the kill. */
  async #talkUntilKilled(count: number): Promise<void> {
    const dice = this.#dice;
    const [name, outage] = (!this.#plan.fleet && OUTAGES[(this.#kills / 2) % OUTAGES.length]) || [];
    const third = name ? Math.floor(count / 3) : 0;
    let endOutage: (() => void) | undefined;
    await this.#talk(count - 2 * third);
    if (name) {
      endOutage = outage?.begin(this.#world);
      this.#count(name.replace("-", " "));
      await this.#talk(third);
      await sleep(dice.below(this.#plan.outageMs));
      if (dice.percent(75)) endOutage?.();
      await this.#talk(third);
    }
    await sleep(dice.below(300));
    await this.#kill(endOutage);
  }

  async #talk(count: number): Promise<void> {
    const dice = this.#dice;
    for (let left = count; left > 0; left--) {
      const seat = this.#people.nextSeat(dice);
      const app = this.#world.apps[seat.app];
      if (dice.percent(20)) {
        const fault = dice.pick(FAULTS);
        app.failNext(fault);
        this.#count(`send ${fault.kind}`);
      }
      if (dice.percent(10)) {
        app.duplicateNext();
        this.#count("duplicate event");
      }
      await this.#people.ask(seat);
      if (dice.percent(3)) {
        app.dropConnections();
        if (seat.app === "telegram") this.#doubtLatest();
        this.#count("dropped sockets");
      }
      await sleep(dice.below(80));
    }
  }

  async #kill(endOutage?: () => void): Promise<void> {
    await this.#target.strike(this.#strikeContext());
    endOutage?.();
    this.#kills += 1;
    await this.#plan.sabotage?.(this.#world);
  }

  async #restart(): Promise<void> {
    if (this.#dice.percent(30)) {
      const method = this.#dice.pick(["conversations.history", "conversations.replies"]);
      this.#world.apps.slack.failMethod(method, this.#dice.pick(FAULTS));
      this.#count("failed history call");
    }
    await this.#target.restore(this.#strikeContext());
  }

  #strikeContext(): StrikeContext {
    return {
      dice: this.#dice,
      count: (fault) => this.#count(fault),
      doubtLatest: () => this.#doubtLatest(),
    };
  }

  /** A place takes one write at a time, so only its latest, unedited message can lack a receipt. */
  #doubtLatest(): void {
    const messages = this.#world.apps.telegram.messages();
    const latest = new Map(messages.map((one) => [JSON.stringify(one.place), one]));
    for (const { id, revisions = [] } of latest.values()) {
      if (revisions.length <= 1) this.#cutOff.add(id);
    }
  }

  /** Waits until the first `count` questions are answered. */
  async #answered(count: number, patienceMs = this.#plan.patienceMs): Promise<boolean> {
    const open = (): Asked[] => unanswered(this.#people.asked, this.#shown());
    const areAnswered = (): boolean => open().every(({ number }) => number > count);
    return (await eventually(areAnswered, patienceMs)) ?? false;
  }

  #doubted(): Set<string> {
    return new Set([...this.#cutOff, ...this.#world.apps.telegram.unconfirmed]);
  }

  /** The episodes' chats are left out, since their stages check them. */
  #shown(): Shown[] {
    const doubted = this.#doubted();
    const apart = [this.#cast.stages, this.#routine ?? []].flat();
    const staged = new Set(apart.map(({ chat }) => chat.place.chatId));
    return APPS.flatMap((app) =>
      this.#world.apps[app]
        .messages()
        .filter(({ deleted, place }) => !deleted && !staged.has(place.chatId))
        .map((message) => ({ ...message, app, inDoubt: doubted.has(message.id) })),
    );
  }

  #findings(): Findings {
    const doubted = this.#doubted();
    const ofEpisodes = this.#cast.stages.map((stage) => stage.findings(doubted));
    const ofRoutine = this.#routine?.findings() ?? noFindings();
    return combine([check(this.#people.asked, this.#shown()), ...ofEpisodes, ofRoutine]);
  }

  #count(fault: string): void {
    this.#faults[fault] = (this.#faults[fault] ?? 0) + 1;
  }

  #report(): Report {
    const { asked } = this.#people;
    const overLimit = APPS.flatMap((app): readonly unknown[] => this.#world.apps[app].rateLimited);
    return {
      messages: asked.length,
      kills: this.#kills,
      faults: { ...this.#faults, "calls over a rate limit": overLimit.length },
      episodes: { ...this.#cast.rounds, ...(this.#routine && { routine: this.#routine.runs }) },
      findings: this.#findings(),
      refused: this.#world.refused(),
    };
  }
}
