/** Where the latest backup went. The note is a file of its own, so that damage cannot take it too. */
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";

const noteIn = (dataDir: string): string => join(dataDir, "last-backup");

export function recordBackup(dataDir: string, file: string): void {
  try {
    writeFileSync(noteIn(dataDir), resolve(file), { mode: 0o600 });
  } catch {
    // A backup to another disk is still good when this one is full.
  }
}

/** What to do about a damaged database. */
export function restoreAdvice(dataDir: string): string {
  const steps = `stop Forkline, move ${dataDir} away, and copy the backup to forkline.db in a new folder of that name`;
  try {
    const file = readFileSync(noteIn(dataDir), "utf8");
    return `Restore the backup ${file}, made ${statSync(file).mtime.toISOString()}: ${steps}.`;
  } catch {
    return `Restore a backup that \`forkline backup\` made: ${steps}. With no backup, move the folder away to start empty.`;
  }
}
