/** A world with its recording off, and a cheap way to wait for answers among very many. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import type { SeenMessage } from "@forkline/testkit";
import { World, type WorldOptions } from "../support/world.ts";
import { timed } from "./probe.ts";

export class Rig {
  readonly world: World;
  readonly #waiting = new Map<string, { ending: string; resolve(): void }>();
  /** The latest message in each chat that waits. It may be a preview, and so still change. */
  readonly #latest = new Map<string, SeenMessage>();
  #read = 0;
  #questions = 0;

  private constructor(world: World) {
    this.world = world;
    void world.apps.telegram.until(() => this.#look());
  }

  /** Pacing is on unless `paced` is false. Anyone may write, and has no daily limit to reach. */
  static async open({
    paced = true,
    apps = ["telegram"],
    postgres,
  }: Pick<WorldOptions, "apps" | "postgres"> & { paced?: boolean } = {}): Promise<Rig> {
    const channels = Object.fromEntries(
      apps.map((app) => [app, { pacing: paced, dmPolicy: "open" }]),
    );
    const config = { channels, limits: { dailyTokensPerPerson: 1e12 } };
    return new Rig(
      await World.open({
        apps,
        config,
        postgres,
        model: { record: false },
        telegram: { recordCalls: false },
      }),
    );
  }

  get pid(): number {
    return this.world.child?.process.pid ?? Number.NaN;
  }

  /** The milliseconds from a person's message to the end of its answer. */
  ask(user: number, text = `Question ${++this.#questions}?`, ending = text): Promise<number> {
    const { telegram } = this.world.apps;
    const from = telegram.user(user);
    const place = telegram.direct(from);
    const answered = new Promise<void>((resolve) =>
      this.#waiting.set(place.chatId, { ending, resolve }),
    );
    return timed(() => Promise.all([telegram.say({ place, from, text }), answered]));
  }

  /** Starts one of the yardsticks in the gateway's place, and resolves when it first prints. */
  launchYardstick(script: string, settings: object): Promise<unknown> {
    const { url: baseURL, apiKey } = this.world.model;
    const args = [
      fileURLToPath(new URL(script, import.meta.url)),
      JSON.stringify({ ...settings, baseURL, apiKey }),
    ];
    const child = spawn(process.execPath, args, { env: {}, stdio: ["ignore", "pipe", "inherit"] });
    this.world.child = { process: child, exited: once(child, "close").then(([status]) => status) };
    return once(child.stdout, "data");
  }

  /** Rejects if the process under test fails. */
  async failure(): Promise<never> {
    const { child } = await this.world.apps.telegram.until(() => this.world.child && this.world);
    const status = await child?.exited;
    if (status === 0) return new Promise(() => {});
    throw new Error(`The process ended with ${status}: ${JSON.stringify(this.world.logs.at(-1))}`);
  }

  #look(): undefined {
    const messages = this.world.apps.telegram.messages();
    for (const message of messages.slice(this.#read))
      this.#latest.set(message.place.chatId, message);
    this.#read = messages.length;
    for (const [chatId, { text }] of this.#latest) {
      const waiter = this.#waiting.get(chatId);
      if (waiter && !text.includes(waiter.ending)) continue;
      this.#latest.delete(chatId);
      this.#waiting.delete(chatId);
      waiter?.resolve();
    }
  }
}

export async function withRig<T>(
  options: Parameters<typeof Rig.open>[0],
  use: (rig: Rig) => Promise<T>,
): Promise<T> {
  const rig = await Rig.open(options);
  try {
    const result = await Promise.race([use(rig), rig.failure()]);
    const [refused] = rig.world.refused();
    if (refused) throw new Error(`An emulator refused a request: ${JSON.stringify(refused)}`);
    return result;
  } finally {
    await rig.world.close();
  }
}

export interface Row {
  what: string;
  value: number;
  unit: string;
  /** What it is set against. */
  base?: number;
  /** The largest ratio to `base`, or with no base the largest value, that meets the goal. */
  goal?: number;
  /** In place of `goal`, where more is better. */
  least?: number;
}
