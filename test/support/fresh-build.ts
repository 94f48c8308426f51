/** Vitest's global set-up for tests of the built command, so that none runs a stale dist/. */
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import type { TestProject } from "vitest/node";

const BOOTSTRAP = fileURLToPath(new URL("../../scripts/bootstrap.mjs", import.meta.url));

export function buildIfStale(): void {
  execFileSync(process.execPath, [BOOTSTRAP], { stdio: "inherit" });
}

export default function setup(project: TestProject): void {
  buildIfStale();
  project.onTestsRerun(buildIfStale);
}
