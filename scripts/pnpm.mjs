// Runs the pinned pnpm on a machine that has only npm.
import { spawnSync } from "node:child_process";
import { nodeHeadersEnv } from "./node-headers.mjs";
import { readManifest, root } from "./workspace.mjs";

const { packageManager = "pnpm" } = readManifest(root);
const { status } = spawnSync("npx", ["--yes", packageManager, ...process.argv.slice(2)], {
  cwd: root,
  stdio: "inherit",
  shell: process.platform === "win32",
  env: { ...nodeHeadersEnv(), ...process.env, TURBO_TELEMETRY_DISABLED: "1" },
});
process.exit(status ?? 1);
