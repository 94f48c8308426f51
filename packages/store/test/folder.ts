import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { SqliteStore } from "../src/index.ts";

export function newFolder(): string {
  const dir = mkdtempSync(join(tmpdir(), "forkline-store-"));
  onTestFinished(() => rmSync(dir, { recursive: true, force: true }));
  return dir;
}

export function openStore(dir = newFolder()): SqliteStore {
  const store = new SqliteStore(dir);
  onTestFinished(() => store.close());
  return store;
}

export const grant = (id: string, name = "Ann") => ({ id, name, at: 1 });
