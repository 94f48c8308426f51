import { accessSync, constants, existsSync, statSync } from "node:fs";
import { databaseFile, describeUrl, type LoadedConfig } from "@forkline/gateway";
import { type Finding, reasonOf } from "@forkline/sdk";
import { CURRENT_FORMAT, formatOf, readDatabase, withStore } from "../database.ts";
import { nearestExisting } from "../paths.ts";

/** A database that cannot be used throws an error that names the fix. */
async function checkPostgres(config: LoadedConfig, url: string): Promise<Finding> {
  const gateways = await withStore(config, (store) => store.peers?.list());
  const state = gateways
    ? `Gateways running: ${gateways.length}.`
    : "The first start will make its tables.";
  return { status: "ok", message: `${describeUrl(url)} answers. ${state}` };
}

/** Opens the file read-only, so a database of an older format stays as it is. */
export async function checkDatabase(config: LoadedConfig): Promise<Finding[]> {
  if (config.database) return [await checkPostgres(config, config.database.url)];
  const file = databaseFile(config.dataDir);
  const blocked = blockedPath(config.dataDir) ?? blockedPath(file);
  if (blocked) {
    const message = `The database cannot be written, because of ${blocked}.`;
    const fix = "Set dataDir to a folder that this user can write to.";
    return [{ status: "problem", message, fix }];
  }
  if (!existsSync(file)) return [{ status: "ok", message: `The first start will make ${file}.` }];
  try {
    return readDatabase(file, (db) => {
      const format = formatOf(db);
      if (format > CURRENT_FORMAT) {
        const message = `${file} has format ${format}, and this Forkline knows formats up to ${CURRENT_FORMAT}.`;
        return [{ status: "problem", message, fix: "Upgrade Forkline, or restore a backup." }];
      }
      const verdict = String(db.pragma("quick_check", { simple: true }));
      if (verdict !== "ok") return damaged(file, verdict);
      const upgrade = ` It has format ${format}, and will be upgraded at the next start.`;
      const message = `${file} is sound.${format < CURRENT_FORMAT ? upgrade : ""}`;
      return [{ status: "ok", message }];
    });
  } catch (error) {
    if (/NOTADB|CORRUPT/.test(Object(error).code)) return damaged(file, reasonOf(error));
    // Any other failure, such as SQLite built for another Node, is one that the store explains.
    await withStore(config, () => {});
    throw error;
  }
}

function damaged(file: string, flaw: string): Finding[] {
  const message = `${file} is damaged: ${flaw.replace(/\s+/g, " ").slice(0, 200)}`;
  const fix = "Stop the gateway. Restore a backup, or move the file away to start empty.";
  return [{ status: "problem", message, fix }];
}

/** The path, or the nearest above it that exists, if that keeps this user from writing there. */
function blockedPath(path: string): string | undefined {
  const nearest = nearestExisting(path);
  try {
    accessSync(nearest, constants.W_OK);
    return nearest === path || statSync(nearest).isDirectory() ? undefined : nearest;
  } catch {
    return nearest;
  }
}
