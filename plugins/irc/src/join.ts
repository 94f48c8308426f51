import type { Finding } from "@forkline/sdk";
import type { Connection } from "./connection.ts";
import { errorAbout } from "./errors.ts";

/** One at a time, so that a long list is no flood. A refusal leaves the other channels working. */
export async function joinAll(
  connection: Connection,
  entries: readonly string[],
): Promise<Finding[]> {
  const findings: Finding[] = [];
  for (const entry of entries) {
    const [name = ""] = entry.split(" ");
    const refusal = errorAbout(name, await connection.exchange(`JOIN ${entry}`));
    findings.push(
      refusal
        ? {
            status: "problem",
            message: `Could not join ${name}: ${refusal.params.at(-1)}`,
            fix: `Have an operator let the assistant in, or give the key as "${name} key".`,
          }
        : { status: "ok", message: `Joined ${name}.` },
    );
  }
  return findings;
}
