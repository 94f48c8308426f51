/** Ways to keep a world's gateway from storing anything. Each returns the function that ends it. */
import { execFileSync, spawnSync } from "node:child_process";
import { join } from "node:path";
import Database from "better-sqlite3";
import type { World } from "./world.ts";

export const canFillDisk = !spawnSync("prlimit", ["--version"]).error;

/** A limit of 0 on the size of the gateway's files fails each of its writes, as a full disk does. */
export function fillDisk({ child }: World): () => void {
  const limitFiles = (size: string): void => {
    const { pid, exitCode, signalCode } = child?.process ?? {};
    if (exitCode === null && signalCode === null) {
      execFileSync("prlimit", [`--pid=${pid}`, `--fsize=${size}:`]);
    }
  };
  limitFiles("0");
  return () => limitFiles("unlimited");
}

export function lockDatabase({ dataDir }: World): () => void {
  const db = new Database(join(dataDir, "forkline.db"));
  db.exec("BEGIN IMMEDIATE");
  return () => db.close();
}
