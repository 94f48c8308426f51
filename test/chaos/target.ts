/** What a run strikes: one gateway on SQLite, or several on PostgreSQL. */
import { APPS, type World } from "../support/world.ts";
import type { Dice } from "./dice.ts";

export interface StrikeContext {
  dice: Dice;
  count(fault: string): void;
  /** Says that the receipts of Telegram's latest messages may have been lost. */
  doubtLatest(): void;
}

export interface Target {
  start(): Promise<void>;
  /** Cuts off the work in hand. */
  strike(context: StrikeContext): Promise<void>;
  /** Brings back what the latest strike took. */
  restore(context: StrikeContext): Promise<void>;
  /** Stops cleanly. */
  stop(): Promise<void>;
}

export const oneGateway = (world: World): Target => ({
  start: async () => void (await world.start()),
  async strike({ doubtLatest }) {
    await world.stop("SIGKILL");
    // What the process wrote to its sockets last is still to be read.
    await new Promise((resolve) => setTimeout(resolve, 20));
    doubtLatest();
  },
  /** One start in five is not waited for, so that the next kill may fall in it. */
  async restore({ dice }) {
    const streaming = dice.percent(80);
    world.configure({ channels: Object.fromEntries(APPS.map((app) => [app, { streaming }])) });
    if (dice.percent(20)) world.launch();
    else await world.start();
  },
  stop: async () => void (await world.stop()),
});
