import { randomBytes } from "node:crypto";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { SetupError } from "@forkline/sdk";

function read(file: string): string | undefined {
  try {
    return readFileSync(file, "utf8").trim();
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return undefined;
    throw error;
  }
}

/** The token for a config that sets none. It outlives restarts, so that pages stay signed in. */
export function loadOrCreateToken(dataDir: string): string {
  const file = join(dataDir, "http-token");
  try {
    const kept = read(file);
    if (kept) return kept;
    const token = randomBytes(24).toString("base64url");
    // `mode` applies only when a file is created, so an empty one is removed first.
    rmSync(file, { force: true });
    writeFileSync(file, `${token}\n`, { mode: 0o600, flag: "wx" });
    return token;
  } catch (error) {
    throw new SetupError(`Cannot keep a token in ${file} (${error}). Fix that, or set http.token.`);
  }
}
