// Installs the packed tarball and the git URL outside the checkout, and uses each as a user would.
// Usage: npm run check:package [-- tarball | git] [--keep]. The git install sees only what is committed.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { lstatSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";
import { nodeHeadersEnv } from "./node-headers.mjs";
import { filesUnder, readManifest, root } from "./workspace.mjs";

const scratch = mkdtempSync(join(tmpdir(), "forkline-package-"));
// Where SQLite has to be compiled, its speed does not matter here, and the compiler's does.
const env = { CFLAGS: "-O0", CXXFLAGS: "-O0", ...nodeHeadersEnv(), ...process.env };

const MOST_MEGABYTES = 200;

const FILES = {
  "package.json": JSON.stringify({ private: true, type: "module" }),
  "forkline.yaml": `
dataDir: ./data
model: { provider: echo }
log: { format: json }
channels:
  outside: { plugin: ./outside.js, greeting: ping, allowFrom: [sam] }
`,
  "outside.js": `
import { definePlugin } from "forkline/sdk";
export default definePlugin({
  id: "outside",
  apiVersion: 1,
  settings: { greeting: { type: "string", description: "What Sam says.", required: true } },
  limits: { textLength: 2000 },
  threading: { style: "none" },
  open: ({ settings, log }) => ({
    async listen({ signal, connected, message }) {
      connected();
      const sender = { id: "sam", name: "Sam" };
      await message({ id: "1", place: { chatId: "sam", chatType: "direct" }, sender, text: settings.greeting });
      await new Promise((resolve) => signal.addEventListener("abort", resolve));
    },
    async send(part) {
      log.info({}, part.content.text);
      return part.key;
    },
  }),
});
`,
  // Each expected error proves that a type is there, and has not decayed to `any`.
  "types.ts": `
import { createGateway, loadConfig } from "forkline";
import { type Markdown, parseMarkdown } from "forkline/sdk";
import { checkPlugin } from "forkline/testkit";
import plugin from "./outside.js";
const tree: Markdown.Root = parseMarkdown("text");
// @ts-expect-error
tree.nothing;
// @ts-expect-error
(await createGateway(await loadConfig())).url?.nothing;
// @ts-expect-error
checkPlugin(plugin, () => ({}));
checkPlugin(plugin, () => ({ say: () => "1", messages: () => [] }));
`,
  "exports.js": `
export { createGateway } from "forkline";
export { definePlugin } from "forkline/sdk";
export { checkPlugin } from "forkline/testkit";
`,
  "tsconfig.json": JSON.stringify({
    compilerOptions: {
      module: "nodenext",
      strict: true,
      checkJs: true,
      noEmit: true,
      types: ["node"],
    },
    include: ["types.ts", "scaffold"],
  }),
};

/** @type {(cwd: string, command: string, ...args: string[]) => string} */
function run(cwd, command, ...args) {
  console.log(`$ ${command} ${args.join(" ")}`);
  return execFileSync(command, args, { cwd, env, encoding: "utf8", stdio: ["ignore", "pipe", 2] });
}

/** @type {(cwd: string, bin: string) => Promise<void>} */
async function startAndAsk(cwd, bin) {
  console.log(`$ ${bin} start`);
  const gateway = spawn(bin, ["start"], { cwd, timeout: 60_000, killSignal: "SIGKILL" });
  let log = "";
  for (const input of [gateway.stdout, gateway.stderr]) {
    createInterface({ input }).on("line", (line) => {
      log += `${line}\n`;
      if (line.includes("You said: ping")) gateway.kill("SIGTERM");
    });
  }
  const [status] = await once(gateway, "close");
  if (status === 0 && log.includes("You said: ping")) return;
  throw new Error(`The gateway did not answer and stop cleanly (status ${status}):\n${log}`);
}

/** @type {(dir: string) => void} Counts the blocks that the files take, as `du` does. */
function checkSize(dir) {
  const blocks = filesUnder(dir).reduce((sum, file) => sum + lstatSync(file).blocks, 0);
  const megabytes = Math.round((blocks * 512) / 1e6);
  console.log(`The install takes ${megabytes} MB.`);
  if (megabytes > MOST_MEGABYTES) throw new Error(`It may take ${MOST_MEGABYTES} MB at most.`);
}

/** @type {Record<string, () => string>} What to give to `npm install`. */
const SOURCES = {
  tarball() {
    const packed = run(root, "npm", "pack", "--silent", "--pack-destination", scratch);
    return join(scratch, packed.trim().split("\n").at(-1) ?? "");
  },
  git: () => `git+${pathToFileURL(root).href.replace(/\/$/, "")}`,
};

const named = Object.keys(SOURCES).filter((name) => process.argv.includes(name));
const nodeTypes = `@types/node@${readManifest(root).devDependencies?.["@types/node"]}`;
try {
  for (const [name, source] of Object.entries(SOURCES)) {
    if (named.length > 0 && !named.includes(name)) continue;
    const dir = join(scratch, name);
    const bin = join(dir, "node_modules", ".bin", "forkline");
    mkdirSync(dir);
    for (const [file, text] of Object.entries(FILES)) writeFileSync(join(dir, file), text);
    run(dir, "npm", "install", "--no-audit", "--no-fund", source(), nodeTypes);
    checkSize(join(dir, "node_modules"));
    run(dir, process.execPath, "exports.js");
    await startAndAsk(dir, bin);
    run(dir, bin, "plugin", "new", "scaffold");
    run(dir, bin, "plugin", "test", "scaffold");
    run(dir, join(root, "node_modules", ".bin", "tsc"));
    console.log(`The ${name} install works.\n`);
  }
} catch (error) {
  const { message, stdout = "" } = /** @type {Error & { stdout?: string }} */ (error);
  console.error(`${stdout}${message}`);
  process.exitCode = 1;
} finally {
  if (process.argv.includes("--keep")) console.log(`The installs are in ${scratch}`);
  else rmSync(scratch, { recursive: true, force: true });
}
