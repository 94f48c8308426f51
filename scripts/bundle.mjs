// Bundles the workspace into dist/, or into the folder that the first argument names.
import { chmodSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { gatewayOptions, webOptions } from "./build-options.mjs";
import { listBundledLibraries } from "./bundled-libraries.mjs";
import { pluginTypes } from "./plugin-types.mjs";
import { root } from "./workspace.mjs";

const outdir = join(root, process.argv[2] ?? "dist");

rmSync(outdir, { recursive: true, force: true });
const results = await Promise.all([build(gatewayOptions(outdir)), build(webOptions(outdir))]);
listBundledLibraries(
  outdir,
  results.flatMap(({ metafile }) => Object.keys(metafile.inputs)),
);
writeFileSync(join(outdir, "plugin-types.txt"), pluginTypes());
chmodSync(join(outdir, "forkline.js"), 0o755);
