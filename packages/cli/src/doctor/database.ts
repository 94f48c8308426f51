import { accessSync, constants, statSync } from "node:fs";
import { databaseFile, type LoadedConfig, StoreError } from "@forkline/gateway";
import { type Finding, reasonOf } from "@forkline/sdk";
import { withStore } from "../context.ts";
import { nearestExisting } from "../paths.ts";

export async function checkDatabase(config: LoadedConfig): Promise<Finding[]> {
  const file = databaseFile(config.dataDir);
  const blocked = blockedPath(config.dataDir) ?? blockedPath(file);
  if (blocked) {
    const message = `The database cannot be written, because of ${blocked}.`;
    const fix = "Set dataDir to a folder that this user can write to.";
    return [{ status: "problem", message, fix }];
  }
  const flaws = await withStore(config, (store) => store.check()).catch((error: unknown) => {
    if (error instanceof StoreError) throw error;
    return [reasonOf(error)];
  });
  if (!flaws) return [{ status: "ok", message: `The first start will make ${file}.` }];
  if (flaws.length === 0) return [{ status: "ok", message: `${file} is sound.` }];
  const message = `${file} is damaged: ${flaws[0]?.replace(/\s+/g, " ").slice(0, 200)}`;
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
