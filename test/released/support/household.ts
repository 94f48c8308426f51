/** The people, config and clock of the in-flight fixture. Its recorder and its tests share them. */
import { copyFileSync } from "node:fs";
import { join } from "node:path";
import type { Place } from "@forkline/sdk";
import { type Finished, runCommand } from "../../support/command.ts";
import type { World, WorldOptions } from "../../support/world.ts";
import type { TelegramEvent } from "./telegram-log.ts";

export const TOKEN = "a-token-for-the-released-data";
export const HOOK_SECRET = "a-secret-for-the-deploy-hook";
/** A PNG image, in base64. */
export const PIXEL =
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";

/** Test person numbers. Each has one kind of work, so that the tests do not depend on each other. */
export const USERS = {
  // Named under `people`. Lee was known only by identity at first.
  sam: 1,
  kim: 2,
  lee: 3,
  // Known only by identity, through `allowFrom`.
  compacted: 4,
  splitOffered: 5,
  splitUnasked: 6,
  jobRunning: 7,
  answerCut: 8,
  unhandled: 9,
  unsent: 10,
  failed: 11,
  splitDeclined: 18,
  // Strangers at first.
  paired: 12,
  pairing: 13,
  // On Slack only.
  linkedToSam: 14,
  linkedToPaired: 15,
  linkUnconfirmed: 16,
  linkCodeHolder: 17,
};

/** The gateway is killed within two minutes of `secondRun`. The reminder is due the next morning. */
export const TIMES = {
  firstRun: "2026-03-02T08:30Z",
  secondRun: "2026-03-02T09:00Z",
  soonAfter: "2026-03-02T09:03Z",
  nextDay: "2026-03-03T08:30Z",
};

/** What the recorder saves beside the database. */
export interface Recording {
  telegram: TelegramEvent[];
  places: Record<"group" | "topic" | "branchTopic" | "toolTopic" | "workerTopic", Place>;
  codes: { pairing: string; link: string };
  /** The output of `conversations --json`, and the lines of `export` by conversation. */
  conversations: { id: string; title?: string; kind: string; state?: string }[];
  exports: Record<string, object[]>;
  /** The answers of `/api/usage` and `/api/chat/messages`. */
  usage: { people: { personId: string }[] };
  webchat: object;
}

const telegramId = (user: number): string => String(1000 + user);

export const HOUSEHOLD: WorldOptions = {
  apps: ["telegram", "slack"],
  config(world) {
    const module = new URL("../../tools/module.mjs", import.meta.url);
    copyFileSync(module, join(world.dir, "module.mjs"));
    const allowed = [3, 4, 5, 6, 7, 8, 9, 10, 11, 18];
    return {
      modules: ["./module.mjs"],
      http: { port: 0, token: TOKEN },
      people: {
        sam: { identities: ["telegram:1001", "webchat:owner"] },
        lee: { identities: [`telegram:${telegramId(USERS.lee)}`] },
      },
      channels: {
        webchat: {},
        telegram: { allowFrom: allowed.map(telegramId) },
      },
      pings: { capacity: 1 },
      routines: { briefing: { cron: "0 8 * * *", prompt: "Give the briefing", to: "kim" } },
      webhooks: {
        deploy: { secret: HOOK_SECRET, prompt: "Check the deploy", to: "telegram:1003" },
      },
    };
  },
};

export interface ShiftedWorld {
  /** Starts the gateway, and gives its URL. */
  start(): Promise<string>;
  cli(...args: string[]): Promise<Finished>;
}

const realNow = Date.now;

export function restoreClock(): void {
  Date.now = realNow;
}

/**
 * Sets the clock of the emulators, and of the commands that the result runs. Codes, questions and
 * timers expire, so recorded data means the same only at the same time.
 */
export function setClock(world: World, time: string): ShiftedWorld {
  const shift = Date.parse(time) - realNow();
  Date.now = () => realNow() + shift;
  const preload = new URL("shifted-clock.mjs", import.meta.url);
  const env = { CLOCK_SHIFT_MS: String(shift), NODE_OPTIONS: `--import=${preload}` };
  return {
    start: async () => String((await world.start({ env })).url),
    cli: (...args) => runCommand(args, { dir: world.dir, env }),
  };
}

export const jsonLines = (text: string): object[] =>
  text
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
