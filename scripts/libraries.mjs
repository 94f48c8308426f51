// Which run-time libraries are copied into dist/, and which are loaded from node_modules.
// Both kinds are `dependencies` of the root package.json, so that `npm audit --omit=dev` sees them.
import { readManifest, root } from "./workspace.mjs";

/**
 * Copied into dist/, where they load faster than as hundreds of files. Each has an exact version in
 * package.json, so that an audit judges the version that is in the bundle.
 */
export const BUNDLED = [
  "@anthropic-ai/sdk",
  "@cfworker/json-schema",
  "@clack/prompts",
  "@fontsource/stix-two-math",
  "@hono/node-server",
  "commander",
  "croner",
  "dotenv",
  "fastest-levenshtein",
  "fflate",
  "grammy",
  "hono",
  "iconv-lite",
  "idb-keyval",
  "image-meta",
  "jschardet",
  "json5",
  "lru-cache",
  "mdast-util-from-markdown",
  "mdast-util-gfm",
  "mdast-util-to-markdown",
  "micromark-extension-cjk-friendly",
  "micromark-extension-cjk-friendly-gfm-strikethrough",
  "micromark-extension-gfm",
  "mime",
  "openai",
  "preact",
  "refractor",
  "remend",
  "temml",
  "yaml",
  "zod",
];

/** Every other dependency: native code, most chat apps' SDKs, and whatever reads its own files. */
export const EXTERNAL = Object.keys(readManifest(root).dependencies).filter(
  (name) => !BUNDLED.includes(name),
);
