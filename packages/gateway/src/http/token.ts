import { randomBytes } from "node:crypto";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { SetupError } from "@forkline/sdk";
import type { Running } from "../running.ts";

export const TOKEN_NAME = "http-token";

/** The token that an earlier start generated, if any. */
export function keptToken(dataDir: string): string | undefined {
  try {
    return readFileSync(join(dataDir, TOKEN_NAME), "utf8").trim();
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return undefined;
    throw error;
  }
}

/** The token for a config that sets none. It outlives restarts, so that pages stay signed in. */
export async function loadOrCreateToken({ store, config }: Running): Promise<string> {
  const token = randomBytes(24).toString("base64url");
  if (store.agreeOn) return store.agreeOn(TOKEN_NAME, token);
  const file = join(config().dataDir, TOKEN_NAME);
  try {
    const kept = keptToken(config().dataDir);
    if (kept) return kept;
    // `mode` applies only when a file is created, so an empty one is removed first.
    rmSync(file, { force: true });
    writeFileSync(file, `${token}\n`, { mode: 0o600, flag: "wx" });
    return token;
  } catch (error) {
    throw new SetupError(`Cannot keep a token in ${file} (${error}). Fix that, or set http.token.`);
  }
}
