// Brings a checkout up to date before `npm start` and `npm test`, and skips what already is.
import { spawnSync } from "node:child_process";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { filesUnder, root, workspacePackages } from "./workspace.mjs";

/** @type {(file: string) => number} */
const changedAt = (file) => statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;

/** @type {(script: string, ...args: string[]) => void} */
function run(script, ...args) {
  const { status } = spawnSync(process.execPath, [join(root, "scripts", script), ...args], {
    // Our own output goes to stderr: stdout belongs to the command that follows.
    stdio: ["ignore", 2, 2],
    env: { ...process.env, FORKLINE_BOOTSTRAP: "1" },
  });
  if (status !== 0) process.exit(status ?? 1);
}

const stamp = join(root, "node_modules", ".forkline-abi");
const builtFor = changedAt(stamp) ? readFileSync(stamp, "utf8") : undefined;
const abi = process.versions.modules;

if (changedAt(stamp) < changedAt(join(root, "pnpm-lock.yaml"))) {
  console.error("Installing. Where SQLite has to be compiled, this takes about two minutes.");
  run("pnpm.mjs", "install", "--frozen-lockfile");
  writeFileSync(stamp, builtFor ?? abi);
}
if (builtFor && builtFor !== abi) {
  console.error("Node has changed, so SQLite is built again.");
  run("pnpm.mjs", "rebuild", "better-sqlite3");
  writeFileSync(stamp, abi);
}

const bundledAt = changedAt(join(root, "dist", "forkline.js"));
const sourceDirs = [
  join(root, "scripts"),
  ...workspacePackages().map(({ dir }) => join(dir, "src")),
];
const isStale = sourceDirs.flatMap(filesUnder).some((file) => changedAt(file) > bundledAt);
if (isStale && !process.argv.includes("--no-build")) run("bundle.mjs");
