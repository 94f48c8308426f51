import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { expect, test } from "vitest";
import { BUNDLED_CHANNELS, loadBundledPlugin } from "../src/plugins/bundled.ts";
import { checkChannel } from "../src/plugins/check.ts";
import { loadPlugin } from "../src/plugins/load.ts";
import { folderWith, pluginSource } from "./config/folder.ts";

const SOUND = pluginSource();
const manifest = (fields) => JSON.stringify({ type: "module", ...fields });

test.each(BUNDLED_CHANNELS)("the bundled %s plugin keeps the contract", async (name) => {
  expect((await loadBundledPlugin(name)).id).toBe(name);
});

test.each([
  ["./a #1%.mjs", { "a #1%.mjs": SOUND }],
  ["./index-only", { "index-only/index.mjs": SOUND }],
  ["./main", { "main/package.json": manifest({ main: "lib/a" }), "main/lib/a.js": SOUND }],
  [
    "./exports",
    {
      "exports/package.json": manifest({ exports: { ".": { types: "./x", import: "./a.js" } } }),
      "exports/a.js": SOUND,
    },
  ],
  [
    "./old.cjs",
    {
      "old.cjs": SOUND.replace("export ", "exports.__esModule = true; exports.").replace(
        "default",
        "default =",
      ),
    },
  ],
  [
    "@acme/esm-only",
    {
      "node_modules/@acme/esm-only/package.json": manifest({ exports: { import: "./a.js" } }),
      "node_modules/@acme/esm-only/a.js": SOUND,
    },
  ],
])("a plugin is found at %s", async (specifier, files) => {
  expect((await loadPlugin(specifier, folderWith(files))).id).toBe("chat");
});

test.each([
  [pluginSource("apiVersion: 2"), /apiVersion 2, and this Forkline takes 1\. Update Forkline/],
  [pluginSource("apiVersion: '1'"), /apiVersion must be 1/],
  [pluginSource("open: undefined, limits: {}"), /limits.textLength is missing.*; open is missing/],
  [pluginSource("threading: { style: 'quotes' }"), /threading.style must be "quote", "thread" or/],
  [pluginSource("settings: { allowFrom: { type: 'list' } }"), /settings.allowFrom clashes/],
  [
    pluginSource("settings: { n: { type: 'number', description: '', default: '1' } }"),
    /settings.n.default must be a number/,
  ],
  [pluginSource("commandPrefix: '#'"), /commandPrefix must be "\/" or "!"/],
  [
    pluginSource("limits: { textLength: 0, pace: { edits: { burst: 1, everyMs: -1 } } }"),
    /textLength must be a number above 0; limits.pace.edits.everyMs must be a number, 0 or more/,
  ],
  [pluginSource("settings: { n: { type: 'int' } }"), /settings.n.type must be "string", "url"/],
  [
    pluginSource("threading: { style: 'none', defaultMode: { group: 'some' } }"),
    /threading.defaultMode.* must be "off", "first" or "all"/,
  ],
  ["export const plugin = {};", /default export/],
  ["throw new Error('no disk');", /failed to load: no disk/],
  ["export default {,};", /Unexpected token.*run its main file with node/],
  ["throw null;", /failed to load: null/],
  ["import 'absent-library';", /failed to load: .*absent-library/],
])("a broken plugin is named with its fault (%#)", async (source, fault) => {
  const error = await loadPlugin("./bad.mjs", folderWith({ "bad.mjs": source })).catch((e) => e);
  expect(error.name).toBe("SetupError");
  expect(error.message).toContain("./bad.mjs");
  expect(error.message).toMatch(fault);
});

test("a plugin may be an instance of a class, and have no length limit", async () => {
  const source = `export default new (class {
    #id = "chat"; apiVersion = 1; limits = { textLength: Infinity }; threading = { style: "none" };
    settings = new (class { room = { type: "string", description: "" } })();
    get id() { return this.#id; }
    open() { return this.#id; }
  })();`;
  const plugin = await loadPlugin("./a.mjs", folderWith({ "a.mjs": source }));
  expect(plugin.open()).toBe("chat");
});

test("a plugin that is not there says how to mend that", async () => {
  const folder = folderWith({ "unbuilt/package.json": manifest({ main: "dist/index.js" }) });
  await expect(loadPlugin("mychat", folder)).rejects.toThrow(/not installed.*write \.\/mychat/);
  await expect(loadPlugin("./unbuilt", folder)).rejects.toThrow(/Build the plugin first/);
});

test("a channel needs listen and send, and its other members are functions", () => {
  class Sound {
    listen() {}
    send() {}
  }
  expect(checkChannel(new Sound())).toEqual([]);
  expect(checkChannel({ listen() {}, edit: true })).toEqual([
    "send is missing, and must be a function",
    "edit must be a function",
  ]);
  expect(checkChannel(undefined)).toEqual(["open must return an object with listen and send"]);
});

test("from a build, forkline/sdk is the plugin's own copy, or else the build's", async () => {
  const source = (path) => fileURLToPath(new URL(path, import.meta.url));
  const plugin = `import * as sdk from "forkline/sdk"; ${pluginSource("id: sdk.copy ?? `v${sdk.API_VERSION}`")}`;
  const folder = folderWith({
    "dist/package.json": manifest({}),
    "bare/plugin.mjs": plugin,
    "own/plugin.mjs": plugin,
    "own/node_modules/forkline/package.json": manifest({ exports: { "./sdk": "./sdk.js" } }),
    "own/node_modules/forkline/sdk.js": "export const copy = 'own';",
    "run.mjs": `import { loadPlugin } from "./dist/index.js";
      for (const dir of ["bare", "own"]) console.log((await loadPlugin("./plugin.mjs", dir)).id);`,
  });
  const loader = source("../src/plugins/load.ts");
  await build({
    entryPoints: { forkline: loader, index: loader, sdk: source("../../sdk/src/index.ts") },
    outdir: join(folder, "dist"),
    chunkNames: "chunks/[name]-[hash]",
    external: ["@forkline/plugin-*"],
    banner: {
      js: 'const require = process.getBuiltinModule("module").createRequire(import.meta.url);',
    },
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
  });
  const output = execFileSync(process.execPath, ["run.mjs"], { cwd: folder, encoding: "utf8" });
  expect(output).toBe("v1\nown\n");
});

test("a package of the user's comes before a plugin that was bundled later under its name", async () => {
  const own = {
    "node_modules/chat-sdk/package.json": manifest({ exports: "./a.js" }),
    "node_modules/chat-sdk/a.js": SOUND,
  };
  expect((await loadPlugin("chat-sdk", folderWith(own))).id).toBe("chat");
  expect((await loadPlugin("chat-sdk", folderWith())).id).toBe("chat-sdk");
});

test("TypeScript that Node cannot run is refused with what to do", async () => {
  // Newer versions of Node run TypeScript, but not under node_modules.
  const files = {
    "node_modules/typed/package.json": manifest({ exports: "./a.ts" }),
    "node_modules/typed/a.ts": SOUND,
  };
  await expect(loadPlugin("typed", folderWith(files))).rejects.toThrow(
    /cannot run this TypeScript.*Compile it with tsc/,
  );
});
