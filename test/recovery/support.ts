import { join } from "node:path";
import { accountsOf, createGateway, createLog, type Gateway, loadConfig } from "@forkline/gateway";
import type { Limits } from "@forkline/sdk";
import Database from "better-sqlite3";
import { parseLogLine } from "../support/command.ts";
import type { World } from "../support/world.ts";

/** Runs SQL on the gateway's database from outside, and gives the rows if it selects any. */
export function sql(world: World, statement: string): unknown[] {
  const db = new Database(join(world.dataDir, "forkline.db"));
  try {
    const prepared = db.prepare(statement);
    if (prepared.reader) return prepared.pluck().all();
    prepared.run();
    return [];
  } finally {
    db.close();
  }
}

/** The gateway in this process, with plugins that declare other limits. */
export async function startWithLimits(world: World, limits: Partial<Limits>): Promise<Gateway> {
  const config = await loadConfig({ file: world.configFile, env: {}, home: world.dir });
  const destination = { write: (line: string) => world.log(parseLogLine(line)) };
  const log = createLog({ ...config.log, secrets: config.secrets, destination });
  const only = accountsOf(config, log).map(({ plugin, ...account }) => ({
    ...account,
    plugin: { ...plugin, limits: { ...plugin.limits, ...limits } },
  }));
  const gateway = await createGateway(config, { log, only });
  world.onClose = gateway.stop;
  await world.connected(0);
  return gateway;
}

export const turnsOf = (world: World): World["model"]["requests"] =>
  world.model.requests.filter(({ purpose }) => purpose === "turn");

export const textsOf = (messages: { text: string }[]): string[] => messages.map(({ text }) => text);

/** Over half of a Telegram message, so that each is a part. */
export const paragraph = (name: string): string => `${name} ${"word ".repeat(560)}end`;

export const NEVER = new Promise<never>(() => {});
