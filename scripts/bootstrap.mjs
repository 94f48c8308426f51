// Installs and builds a checkout before `npm start` and `npm test`, and skips what is up to date.
// With --no-build it only installs.
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { root, workspacePackages } from "./workspace.mjs";

/** @type {(file: string) => number} */
const changedAt = (file) => statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;

/**
 * Runs one of our scripts, and shows its output only if it fails. All that bootstrap prints goes
 * to stderr, because stdout belongs to the command that follows.
 * @type {(task: string, script: string, ...args: string[]) => void}
 */
function run(task, script, ...args) {
  const { status, stdout, stderr } = spawnSync(
    process.execPath,
    [join(root, "scripts", script), ...args],
    {
      stdio: ["ignore", "pipe", "pipe"],
      env: { ...process.env, FORKLINE_BOOTSTRAP: "1" },
      encoding: "utf8",
      maxBuffer: Number.POSITIVE_INFINITY,
    },
  );
  if (status === 0) return;
  console.error(`${stdout}${stderr}\n${task} failed. docs/install.md lists what it needs.`);
  process.exit(status ?? 1);
}

function installIfStale() {
  const stamp = join(root, "node_modules", ".forkline-abi");
  const builtFor = changedAt(stamp) ? readFileSync(stamp, "utf8") : undefined;
  const abi = process.versions.modules;

  if (changedAt(stamp) < changedAt(join(root, "pnpm-lock.yaml"))) {
    console.error("Installing. Where SQLite has to be compiled, this takes about two minutes.");
    // The build needs the development dependencies, even under NODE_ENV=production. Nobody could
    // answer pnpm's question whether to replace a node_modules that another pnpm has made.
    const options = ["--frozen-lockfile", "--prod=false", "--config.confirmModulesPurge=false"];
    run("The install", "pnpm.mjs", "install", ...options);
    writeFileSync(stamp, builtFor ?? abi);
  }
  if (builtFor && builtFor !== abi) {
    console.error("Node has changed, so SQLite is built again.");
    run("Building SQLite", "pnpm.mjs", "rebuild", "better-sqlite3");
    writeFileSync(stamp, abi);
  }
}

/**
 * Folders are listed too, because only a folder's time shows that a file was deleted.
 * @type {(dir: string) => string[]}
 */
const pathsUnder = (dir) => [
  dir,
  ...readdirSync(dir, { recursive: true, encoding: "utf8" }).map((path) => join(dir, path)),
];

function buildIfStale() {
  const builtAt = changedAt(join(root, "dist", "forkline.js"));
  const inputs = [
    join(root, "package.json"),
    join(root, "pnpm-lock.yaml"),
    ...pathsUnder(join(root, "scripts")),
    ...workspacePackages().flatMap(({ dir }) => pathsUnder(join(dir, "src"))),
  ];
  if (inputs.some((path) => changedAt(path) > builtAt)) run("The build", "bundle.mjs");
}

installIfStale();
if (!process.argv.includes("--no-build")) buildIfStale();
