/** The emulators, a config that points at them, and the built gateway between them. */
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Place } from "@forkline/sdk";
import { type Driver, Watch } from "@forkline/testkit";
import { stringify } from "yaml";
import { startAnthropic } from "../../packages/models/test/emulator.ts";
import { startDiscord } from "../../plugins/discord/test/emulator.ts";
import { startSlack } from "../../plugins/slack/test/emulator.ts";
import { startTelegram } from "../../plugins/telegram/test/emulator.ts";
import { Chat } from "./chat.ts";
import {
  type Child,
  type Finished,
  type Launch,
  type LogEntry,
  runCommand,
  startCommand,
} from "./command.ts";
import { waitFor } from "./wait.ts";

const EMULATORS = { telegram: startTelegram, discord: startDiscord, slack: startSlack };

export type App = keyof typeof EMULATORS;
export const APPS = Object.keys(EMULATORS) as App[];

type Apps = { [Name in App]: Awaited<ReturnType<(typeof EMULATORS)[Name]>> };
type Tree = Record<string, unknown>;

export type WorldOptions = { [Name in App]?: Parameters<(typeof EMULATORS)[Name]>[0] } & {
  apps?: App[];
  /** A PostgreSQL server on which to make the database. Default: `TEST_POSTGRES_URL`, else SQLite. */
  postgres?: string;
  model?: Parameters<typeof startAnthropic>[0];
  /** Merged into the standard config. `undefined` removes a key. */
  config?: Tree | ((world: World) => Tree);
};

const isTree = (value: unknown): value is Tree =>
  typeof value === "object" && value !== null && !Array.isArray(value);

function merge(base: Tree, patch: Tree): Tree {
  const merged = { ...base };
  for (const [key, value] of Object.entries(patch)) {
    merged[key] = isTree(value) && isTree(base[key]) ? merge(base[key], value) : value;
  }
  return merged;
}

/** Test person 1 is Sam, an owner, and person 2 is Kim. Everyone else is a stranger. */
export class World {
  readonly dir = mkdtempSync(join(tmpdir(), "forkline-"));
  readonly configFile = join(this.dir, "forkline.yaml");
  readonly dataDir = join(this.dir, "data");
  /** Only those that were asked for are there. */
  readonly apps = {} as Apps;
  /** Of every run so far. */
  readonly logs: LogEntry[] = [];
  readonly model: Awaited<ReturnType<typeof startAnthropic>>;
  /** The gateway's own PostgreSQL database, if it has one. */
  databaseUrl: string | undefined;
  child: Child | undefined;
  /** Called first on `close`. */
  onClose: (() => unknown) | undefined;
  readonly #watch = new Watch();
  #config: Tree = {};

  private constructor(model: World["model"]) {
    this.model = model;
  }

  /** Starts the emulators and writes the config. The gateway does not run yet. */
  static async open(options: WorldOptions = {}): Promise<World> {
    const { apps = ["telegram"], config = {}, postgres = process.env.TEST_POSTGRES_URL } = options;
    const world = new World(await startAnthropic(options.model));
    for (const app of apps)
      Object.assign(world.apps, { [app]: await EMULATORS[app](options[app] as never) });
    const identities = (user: number): string[] =>
      apps.map((app) => `${app}:${world.apps[app].user(user)}`);
    if (postgres) {
      const { createDatabase } = await import("../postgres/database.ts");
      world.databaseUrl = await createDatabase(postgres);
    }
    world.#config = {
      dataDir: world.dataDir,
      ...(postgres && { database: { url: world.databaseUrl } }),
      timezone: "UTC",
      model: { baseUrl: world.model.url, apiKey: world.model.apiKey || undefined },
      people: {
        sam: { owner: true, identities: identities(1) },
        kim: { identities: identities(2) },
      },
      channels: Object.fromEntries(
        apps.map((app) => [app, { ...world.apps[app].settings, pacing: false }]),
      ),
      limits: { messagesPerMinute: 1_000_000 },
      log: { format: "json" },
    };
    world.configure(typeof config === "function" ? config(world) : config);
    return world;
  }

  /** Changes the config file. */
  configure(patch: Tree): void {
    this.#config = merge(this.#config, patch);
    writeFileSync(this.configFile, stringify(this.#config, { aliasDuplicateObjects: false }));
  }

  /** Changes the config of a running gateway, and waits until it applies. */
  async reconfigure(patch: Tree): Promise<void> {
    const from = this.logs.length;
    this.configure(patch);
    await this.logged(({ msg }) => msg === "Reloaded the config", from);
  }

  log(entry: LogEntry): void {
    this.logs.push(entry);
    this.#watch.changed();
  }

  /** Waits for a log entry, counting from that line. `what` names the entry if the wait times out. */
  logged(fits: (entry: LogEntry) => unknown, from = 0, what = String(fits)): Promise<LogEntry> {
    return this.#watch.until(() => this.logs.slice(from).find(fits), {
      what: `a log entry: ${what}`,
      saw: () => this.logs.slice(from).slice(-10),
    });
  }

  /** Resolves once each app has connected, counting from that line of the log. */
  async connected(from: number): Promise<void> {
    for (const app of Object.keys(this.apps)) {
      await this.logged(
        ({ msg, account }) => msg === "Connected" && account === `${app}/default`,
        from,
        `${app}/default is connected`,
      );
    }
  }

  /** Starts `forkline start`, and does not wait for it. */
  launch(options: Omit<Launch, "dir"> = {}): Child {
    this.child = startCommand({ dir: this.dir, ...options }, (entry) => this.log(entry));
    return this.child;
  }

  /** Gives the log entry that says that it runs, which has the `url` of its HTTP server. */
  async start(options?: Omit<Launch, "dir">): Promise<LogEntry> {
    const from = this.logs.length;
    const died = this.launch(options).exited.then((status) => {
      throw new Error(
        `The gateway ended with ${status}: ${JSON.stringify(this.logs.slice(from), null, 1)}`,
      );
    });
    const running = this.connected(from).then(() =>
      this.logged(({ msg }) => msg === "Forkline is running", from),
    );
    return Promise.race([running, died]);
  }

  /** Gives the exit status. */
  async stop(signal: NodeJS.Signals = "SIGTERM"): Promise<number | null | undefined> {
    if (!this.child) return undefined;
    this.child.process.kill(signal);
    return waitFor(this.child.exited, {
      what: `the gateway to end after ${signal}`,
      saw: () => this.logs.slice(-10),
    });
  }

  async killAndStart(): Promise<void> {
    await this.stop("SIGKILL");
    await this.start();
  }

  /** Runs another `forkline` command on the same config. */
  cli(...args: string[]): Promise<Finished> {
    return runCommand(args, { dir: this.dir });
  }

  direct(app: App, user = 1): Chat {
    const driver = this.apps[app];
    return this.chat(app, driver.direct(driver.user(user)), user);
  }

  /** A new group. On Telegram it is a forum. */
  group(app: App, user = 1): Chat {
    return this.chat(app, this.apps[app].group(), user);
  }

  /** A new thread or topic in a new group. */
  async thread(app: App, user = 1): Promise<Chat> {
    return this.chat(app, await this.apps[app].thread(this.apps[app].group()), user);
  }

  chat(app: App, place: Place, user = 1): Chat {
    return new Chat(app, this.apps[app], place, this.apps[app].user(user));
  }

  /** Every request that an emulator turned down as invalid. */
  refused(): unknown[] {
    return [this.model, ...Object.values(this.apps)].flatMap(
      (emulator): readonly unknown[] => emulator.refused,
    );
  }

  async close(): Promise<void> {
    await this.onClose?.();
    await this.stop("SIGKILL");
    await Promise.all(
      [this.model, ...Object.values<Driver>(this.apps)].map((emulator) => emulator.close()),
    );
    rmSync(this.dir, { recursive: true, force: true });
  }
}
