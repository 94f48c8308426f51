// Bundles the workspace into dist/. Code splitting keeps each plugin's SDK out until it is enabled.
import { chmodSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { EXTERNAL } from "./libraries.mjs";
import { licencesOf } from "./licences.mjs";
import { readManifest, root, workspaceAliases } from "./workspace.mjs";

const outdir = join(root, process.argv[2] ?? "dist");
const manifest = readManifest(root);

rmSync(outdir, { recursive: true, force: true });
const gateway = build({
  absWorkingDir: root,
  entryPoints: {
    forkline: "packages/cli/src/main.ts",
    index: "packages/gateway/src/public.ts",
    sdk: "packages/sdk/src/index.ts",
    testkit: "packages/testkit/src/index.ts",
  },
  outdir,
  chunkNames: "chunks/[name]-[hash]",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20",
  // Node keeps each module's text in memory. Names stay, so that a stack trace can be read.
  minifyWhitespace: true,
  lineLimit: 200,
  metafile: true,
  alias: workspaceAliases(),
  external: EXTERNAL,
  define: { "process.env.FORKLINE_VERSION": JSON.stringify(manifest.version) },
  // Bundled CommonJS libraries load Node's own modules through `require`.
  banner: {
    js: 'import { createRequire as __require__ } from "node:module"; const require = __require__(import.meta.url);',
  },
  logLevel: "warning",
});
const app = build({
  absWorkingDir: root,
  entryPoints: [
    { in: "packages/web/src/main.tsx", out: "app" },
    { in: "packages/web/src/styles/index.css", out: "app" },
    "packages/web/src/index.html",
    "packages/web/src/icon.svg",
  ],
  outdir: join(outdir, "web"),
  loader: { ".html": "copy", ".svg": "copy" },
  bundle: true,
  minify: true,
  metafile: true,
  format: "esm",
  target: ["chrome123", "firefox120", "safari17.5"],
  jsx: "automatic",
  jsxImportSource: "preact",
  // The Markdown parser's browser build decodes entities through innerHTML, which the page forbids.
  conditions: ["worker"],
  alias: workspaceAliases(),
  logLevel: "warning",
});
const results = await Promise.all([gateway, app]);
writeFileSync(
  join(outdir, "THIRD-PARTY-LICENCES.txt"),
  licencesOf(results.flatMap(({ metafile }) => Object.keys(metafile.inputs))),
);
chmodSync(join(outdir, "forkline.js"), 0o755);
