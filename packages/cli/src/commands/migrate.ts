/** `forkline migrate --to`: moves the data from SQLite to PostgreSQL. */
import {
  copyToPostgres,
  describeUrl,
  flawOfDatabaseUrl,
  keptToken,
  lockDataDir,
  TOKEN_NAME,
} from "@forkline/gateway";
import type { Command } from "commander";
import { configOf, JSON_OPTION, print } from "../context.ts";
import { withSqlite } from "../database.ts";
import { Refusal } from "../failure.ts";

async function migrate({ to }: { to: string }, command: Command): Promise<void> {
  const flaw = flawOfDatabaseUrl(to);
  if (flaw) throw new Refusal(`--to ${flaw}`);
  const { dataDir } = await configOf(command);
  const token = keptToken(dataDir);
  const copied = await withSqlite(dataDir, async (store) => {
    const unlock = lockDataDir(dataDir);
    if (!unlock) throw new Refusal(`A gateway is running on ${dataDir}. Stop it, and try again.`);
    return copyToPostgres(store, to, token ? { [TOKEN_NAME]: token } : {}).finally(unlock);
  });
  if (!copied) throw new Refusal(`There is no database in ${dataDir}. Check --config and dataDir.`);
  const { conversations, entries, files } = copied;
  print(command, { copied }, [
    `Copied to ${describeUrl(to)}, and checked. Conversations: ${conversations}. Entries: ${entries}. Files: ${files}.`,
    `Now set database.url in the config, and start the gateways. ${dataDir} is unchanged.`,
  ]);
}

export function addMigrate(program: Command): void {
  program
    .command("migrate")
    .description("copy the SQLite data into an empty PostgreSQL database")
    .requiredOption("--to <url>", "the database, as postgres://user:password@host/name")
    .option(...JSON_OPTION)
    .action(migrate);
}
