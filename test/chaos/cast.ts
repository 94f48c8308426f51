/** Gives each episode a person and a chat, and plays the episodes side by side. */
import { setTimeout as sleep } from "node:timers/promises";
import { APPS } from "../support/world.ts";
import type { Episode } from "./episode.ts";
import { GaveUp, Stage, type StageOptions } from "./stage.ts";

/** The test people below this number write in the other chats. */
const FIRST_USER = 10;

export class Cast {
  readonly stages: Stage[] = [];
  /** How many rounds of each episode were played to their end. */
  readonly rounds: Record<string, number> = {};
  readonly #parts: { name: string; episode: Episode; stage: Stage }[] = [];
  readonly #options: StageOptions;

  /** Without `onEveryApp` each episode has one app, which `seed` chooses. */
  constructor(
    episodes: [string, Episode][],
    { seed, onEveryApp }: { seed: number; onEveryApp: boolean },
    options: StageOptions,
  ) {
    const { world } = options;
    this.#options = options;
    for (const [index, [name, episode]] of episodes.entries()) {
      const user = FIRST_USER + index;
      world.configure(episode.config?.(world) ?? {});
      this.rounds[name] = 0;
      for (const app of APPS.filter((_, at) => onEveryApp || at === (seed + index) % APPS.length)) {
        const chat = episode.inGroup ? world.group(app, user) : world.direct(app, user);
        world.configure({
          people: { [`${app}-${name}`]: { owner: true, identities: [`${app}:${chat.from}`] } },
          channels: { [app]: { chats: { [chat.place.chatId]: { replyToMode: "off" } } } },
        });
        const stage = new Stage(name, chat, options);
        this.stages.push(stage);
        this.#parts.push({ name, episode, stage });
      }
    }
  }

  /** Has each chat written in once. */
  async warmUp(): Promise<void> {
    await Promise.all(this.stages.map((stage) => stage.ask().catch(unlessGaveUp)));
  }

  /** Plays each episode once, and again after each kill for as long as `goesOn` holds. */
  async play(goesOn: () => boolean): Promise<void> {
    const { kills } = this.#options;
    await Promise.all(
      this.#parts.map(async ({ name, episode, stage }) => {
        try {
          do {
            const killsBefore = kills();
            await episode.play(stage);
            this.rounds[name] = (this.rounds[name] ?? 0) + 1;
            while (goesOn() && kills() === killsBefore) await sleep(100);
          } while (goesOn());
        } catch (error) {
          unlessGaveUp(error);
        }
      }),
    );
  }

  /** Whether an episode still waits for something that it began to wait for before that kill. */
  waitsSinceBefore(kill: number): boolean {
    return this.stages.some(({ waitsSince = Infinity }) => waitsSince < kill);
  }
}

function unlessGaveUp(error: unknown): void {
  if (!(error instanceof GaveUp)) throw error;
}
