// Builds into .dev/ with source maps, runs the gateway, and restarts it after each change.
// Usage: npm run dev [-- options of `forkline start`]
import { spawn } from "node:child_process";
import { once } from "node:events";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { context } from "esbuild";
import { gatewayOptions, webOptions } from "./build-options.mjs";
import { root } from "./workspace.mjs";

const outdir = join(root, ".dev");
const builds = [gatewayOptions(outdir), webOptions(outdir)];
const command = ["--enable-source-maps", join(outdir, "forkline.js"), "start"];

/** The builds whose latest run has ended without errors. */
const ready = new Set();
/** @type {{ child: import("node:child_process").ChildProcess, exited: Promise<unknown> } | undefined} */
let gateway;
/** Stops and starts run in turn, because two gateways cannot share the data folder. */
let queue = Promise.resolve();

async function stop() {
  gateway?.child.kill("SIGTERM");
  await gateway?.exited;
}

async function restart() {
  await stop();
  const child = spawn(process.execPath, [...command, ...process.argv.slice(2)], {
    stdio: "inherit",
  });
  gateway = { child, exited: once(child, "exit") };
}

/** @type {import("esbuild").Plugin} A build with errors leaves the last good gateway running. */
const restartOnSuccess = {
  name: "restart",
  setup(build) {
    build.onStart(() => void ready.delete(build));
    build.onEnd(({ errors }) => {
      if (errors.length === 0) ready.add(build);
      if (ready.size === builds.length) queue = queue.then(restart);
    });
  },
};

for (const signal of ["SIGINT", "SIGTERM"]) {
  process.on(signal, () => {
    queue = queue.then(stop).then(() => process.exit());
  });
}

rmSync(outdir, { recursive: true, force: true });
for (const options of builds) {
  const readable = { sourcemap: true, minify: false, minifyWhitespace: false };
  await (await context({ ...options, ...readable, plugins: [restartOnSuccess] })).watch();
}
