/** People write, the platforms and the model misbehave, and the gateway is killed again and again. */
import { setTimeout as sleep } from "node:timers/promises";
import type { Fault } from "@forkline/testkit";
import { APPS, World } from "../support/world.ts";
import { check, type Findings, type Shown, unanswered } from "./check.ts";
import { Dice } from "./dice.ts";
import { unreliableModel } from "./model.ts";
import { type Asked, People } from "./people.ts";

export interface Plan {
  seed: number;
  messages: number;
  kills: number;
  /** How long to wait for an answer before the run ends without it. */
  patienceMs: number;
  /** Runs after each kill, to break recovery on purpose. */
  sabotage?(world: World): Promise<unknown>;
  onKill?(kills: number, messages: number): void;
}

export interface Report {
  messages: number;
  kills: number;
  faults: Record<string, number>;
  findings: Findings;
  /** Requests that an emulator turned down as invalid. */
  refused: unknown[];
}

const WARM_UP_MS = 60_000;

const FAULTS: Fault[] = [
  { kind: "rate-limit", retryAfterMs: 200 },
  { kind: "server-error" },
  { kind: "reset-before" },
  { kind: "reset-after" },
];

async function eventually(holds: () => boolean, patienceMs: number): Promise<boolean> {
  const deadline = performance.now() + patienceMs;
  while (!holds()) {
    if (performance.now() > deadline) return false;
    await sleep(200);
  }
  return true;
}

export class Chaos {
  readonly #plan: Plan;
  readonly #world: World;
  readonly #people: People;
  readonly #dice: Dice;
  readonly #faults: Record<string, number> = {};
  /** The last Telegram message in each place at a kill or a cut: its receipt may not have been stored. */
  readonly #cutOff = new Set<string>();
  #kills = 0;

  private constructor(plan: Plan, world: World, people: People) {
    this.#plan = plan;
    this.#world = world;
    this.#people = people;
    this.#dice = new Dice(plan.seed);
    world.model.respondWith(unreliableModel(plan.seed, (fault) => this.#count(fault)));
  }

  static async run(plan: Plan): Promise<Report> {
    const world = await World.open({ apps: APPS, model: { record: false } });
    try {
      const chaos = new Chaos(plan, world, await People.gather(world));
      await chaos.#play();
      return chaos.#report();
    } finally {
      await world.close();
    }
  }

  async #play(): Promise<void> {
    const { kills, messages, onKill } = this.#plan;
    const { asked, seats } = this.#people;
    // Discord and Slack are only caught up on in chats that the gateway has seen.
    await this.#world.start();
    for (const seat of seats) await this.#people.ask(seat);
    if (!(await this.#answered(asked.length, WARM_UP_MS))) return;

    const askedByKill: number[] = [];
    while (this.#kills < kills) {
      // A turn that is cut off three times is parked, so no question meets a third kill.
      if (!(await this.#answered(askedByKill.at(-2) ?? 0))) return;
      const share = Math.ceil(Math.max(0, messages - asked.length) / (kills - this.#kills));
      const whileDown = this.#dice.below(Math.ceil(share / 2));
      await this.#talk(share - whileDown);
      await sleep(this.#dice.below(300));
      await this.#kill();
      askedByKill.push(asked.length);
      await this.#talk(whileDown);
      await this.#restart();
      onKill?.(this.#kills, asked.length);
    }
    // Previews that an answer no longer needs are removed after it.
    const isTidy = (): boolean => check(asked, this.#shown()).duplicates.length === 0;
    if (await this.#answered(asked.length)) await eventually(isTidy, this.#plan.patienceMs);
    // A clean stop lets what is still on its way arrive, such as a copy.
    await this.#world.stop();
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

  async #kill(): Promise<void> {
    await this.#world.stop("SIGKILL");
    this.#kills += 1;
    // What the process wrote to its sockets last is still to be read.
    await sleep(20);
    this.#doubtLatest();
    await this.#plan.sabotage?.(this.#world);
  }

  /** One run in five is not waited for, so that the next kill may fall in its start-up. */
  async #restart(): Promise<void> {
    if (this.#dice.percent(30)) {
      const method = this.#dice.pick(["conversations.history", "conversations.replies"]);
      this.#world.apps.slack.failMethod(method, this.#dice.pick(FAULTS));
      this.#count("failed history call");
    }
    const streaming = this.#dice.percent(80);
    const channels = Object.fromEntries(APPS.map((app) => [app, { streaming }]));
    this.#world.configure({ channels });
    if (this.#dice.percent(20)) this.#world.launch();
    else await this.#world.start();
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
  #answered(count: number, patienceMs = this.#plan.patienceMs): Promise<boolean> {
    const open = (): Asked[] => unanswered(this.#people.asked, this.#shown());
    return eventually(() => open().every(({ number }) => number > count), patienceMs);
  }

  #shown(): Shown[] {
    const { apps } = this.#world;
    const doubted = new Set([...this.#cutOff, ...apps.telegram.unconfirmed]);
    return APPS.flatMap((app) =>
      apps[app]
        .messages()
        .filter(({ deleted }) => !deleted)
        .map((message) => ({ ...message, app, inDoubt: doubted.has(message.id) })),
    );
  }

  #count(fault: string): void {
    this.#faults[fault] = (this.#faults[fault] ?? 0) + 1;
  }

  #report(): Report {
    const { asked } = this.#people;
    return {
      messages: asked.length,
      kills: this.#kills,
      faults: this.#faults,
      findings: check(asked, this.#shown()),
      refused: this.#world.refused(),
    };
  }
}
