// The two esbuild builds that make up dist/. bundle.mjs runs them once, and dev.mjs on each change.
import { join } from "node:path";
import { encodingTablesOnDemand } from "./encoding-tables.mjs";
import { readManifest, root, workspaceAliases } from "./workspace.mjs";

/** @typedef {(outdir: string) => import("esbuild").BuildOptions & { metafile: true }} Options */

/**
 * The command and the package's exports. Code splitting keeps a plugin's SDK out of memory until
 * the plugin is enabled.
 * @type {Options}
 */
export const gatewayOptions = (outdir) => ({
  absWorkingDir: root,
  entryPoints: {
    forkline: "packages/cli/src/main.ts",
    index: "packages/gateway/src/public.ts",
    sdk: "packages/sdk/src/index.ts",
    testkit: "packages/testkit/src/index.ts",
    // A process of its own, which the media package's chunk finds beside itself.
    "chunks/converter": "packages/media/src/converter/main.ts",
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
  // A library in the root's `devDependencies` is bundled, and so loads faster and is not installed.
  external: Object.keys(readManifest(root).dependencies),
  plugins: [encodingTablesOnDemand(outdir)],
  define: { "process.env.FORKLINE_VERSION": JSON.stringify(readManifest(root).version) },
  // Bundled CommonJS libraries load Node's own modules through `require`.
  banner: {
    js: 'import { createRequire as __require__ } from "node:module"; const require = __require__(import.meta.url);',
  },
  logLevel: "warning",
});

/**
 * The browser app. Highlighting and formulas are chunks that load when an answer needs them.
 * @type {Options}
 */
export const webOptions = (outdir) => ({
  absWorkingDir: root,
  entryPoints: [
    { in: "packages/web/src/main.tsx", out: "app" },
    { in: "packages/web/src/styles/index.css", out: "app" },
    { in: "packages/web/src/styles/formulas.css", out: "formulas" },
    "packages/web/src/index.html",
    "packages/web/src/icon.svg",
  ],
  outdir: join(outdir, "web"),
  loader: { ".html": "copy", ".svg": "copy", ".woff2": "file" },
  chunkNames: "chunks/[name]-[hash]",
  assetNames: "chunks/[name]-[hash]",
  bundle: true,
  splitting: true,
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
