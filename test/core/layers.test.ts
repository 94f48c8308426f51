import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished, test } from "vitest";

const SCRIPT = fileURLToPath(new URL("../../scripts/check-layers.mjs", import.meta.url));

test.each([
  ["records/a.ts", 'import type { B } from "../kernel/b.ts";', "later layer"],
  ["pipeline/a.ts", 'import { b } from "../features/jobs/b.ts";', "later layer"],
  ["features/jobs/a.ts", 'import { b } from "../forks/b.ts";', "could not be removed"],
  ["features/jobs/a.ts", 'import { b } from "../../pipeline/b.ts";', "only plugs in"],
  ["engine.ts", 'export { b } from "./features/jobs/b.ts";', "could not be removed"],
  ["misc/a.ts", "", "in no layer"],
])("the layer check refuses %s with %j", (file, source, problem) => {
  const dir = mkdtempSync(join(tmpdir(), "forkline-layers-"));
  onTestFinished(() => rmSync(dir, { recursive: true }));
  mkdirSync(dirname(join(dir, file)), { recursive: true });
  writeFileSync(join(dir, file), source);
  const { status, stderr } = spawnSync(process.execPath, [SCRIPT, dir], { encoding: "utf8" });
  expect([status, stderr]).toEqual([1, expect.stringContaining(problem)]);
});
