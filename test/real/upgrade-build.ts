/** Builds an earlier commit from git history, with its own lockfile and its own libraries. */
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { nodeHeadersEnv } from "../../scripts/node-headers.mjs";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));

function archiveOf(commit: string): Buffer {
  try {
    return execFileSync("git", ["archive", commit], { cwd: ROOT, maxBuffer: 2 ** 30 });
  } catch (cause) {
    const fix = "It needs a clone with its history: git fetch --unshallow";
    throw new Error(`The upgrade test cannot read commit ${commit}. ${fix}`, { cause });
  }
}

/** Gives the path of that commit's `forkline.js`. The build is kept under node_modules/.cache. */
export function buildCommit(commit: string): string {
  // SQLite's binding fits one Node ABI only.
  const dir = join(ROOT, "node_modules/.cache", `forkline-${commit}-${process.versions.modules}`);
  const stamp = join(dir, ".built");
  if (!existsSync(stamp)) {
    rmSync(dir, { recursive: true, force: true });
    mkdirSync(dir, { recursive: true });
    execFileSync("tar", ["-x", "-C", dir], { input: archiveOf(commit) });
    execFileSync(process.execPath, ["scripts/bootstrap.mjs"], {
      cwd: dir,
      env: { ...nodeHeadersEnv(), ...process.env, CI: "1", NODE_ENV: "development" },
      stdio: "pipe",
      maxBuffer: 2 ** 30,
    });
    writeFileSync(stamp, "");
  }
  return join(dir, "dist/forkline.js");
}
