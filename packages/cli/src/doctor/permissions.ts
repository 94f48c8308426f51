import { readdirSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { type LoadedConfig, readText } from "@forkline/gateway";
import type { Finding } from "@forkline/sdk";
import { shellWord } from "../paths.ts";

const GROUP = 0o060;
const OTHERS = 0o006;
const ENTER = 0o011;

/** Whether other users of the machine can get at the tokens or the conversations. */
export async function checkPermissions({
  file,
  dataDir,
  secrets,
}: LoadedConfig): Promise<Finding[]> {
  if (process.platform === "win32") return [];
  const config = file ? await readText(file) : undefined;
  const holdsSecret = config && "text" in config && secrets.some((s) => config.text.includes(s));
  const findings = [
    file && exposure(join(dirname(file), ".env"), "holds your tokens"),
    file && holdsSecret && exposure(file, "holds a secret"),
    exposedData(dataDir),
  ].filter((finding) => typeof finding === "object");
  const message = "No other user can read a file with secrets in it.";
  return findings.length > 0 ? findings : [{ status: "ok", message }];
}

/** Group access is only a warning, because a service's own group may be meant to have it. */
function exposure(file: string, holds: string): Finding | undefined {
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats?.isFile() || !(stats.mode & (GROUP | OTHERS))) return undefined;
  const isPublic = Boolean(stats.mode & OTHERS);
  return {
    status: isPublic ? "problem" : "warning",
    message: `${file} ${holds}, and is open to ${isPublic ? "every user here" : "its group"}.`,
    fix: `chmod 600 ${shellWord(file)}`,
  };
}

function exposedData(dataDir: string): Finding | undefined {
  let names: string[];
  try {
    names = statSync(dataDir).mode & ENTER ? readdirSync(dataDir) : [];
  } catch {
    return undefined;
  }
  const found = names.map((name) => exposure(join(dataDir, name), "is in the data folder"));
  const worst = found.find((one) => one?.status === "problem") ?? found.find(Boolean);
  return worst && { ...worst, fix: `chmod 700 ${shellWord(dataDir)}` };
}
