/** Runs the code of docs/plugins.md. A block that names a file is that file. */
import { execFile } from "node:child_process";
import { readFileSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { withCapabilities } from "../../scripts/capabilities.ts";
import { BIN } from "../support/command.ts";
import { scaffolded } from "./folder.ts";

const root = fileURLToPath(new URL("../..", import.meta.url));
const guide = readFileSync(join(root, "docs/plugins.md"), "utf8");
const blocks = [...guide.matchAll(/^```(?:js|yaml)(.*)\n([\s\S]*?)^```/gm)];
const files = Object.fromEntries(blocks.map(([, name, code]) => [name.trim(), code]));

/** The guide's steps: a new plugin, with the guide's renderer added. */
async function followGuide() {
  const folder = await scaffolded();
  for (const name of ["render.js", "test/conformance.test.js"])
    folder.write(`mychat/${name}`, files[name]);
  folder.edit("mychat/index.js", "\n", '\nimport { render } from "./render.js";\n');
  folder.edit("mychat/index.js", "  limits:", "  render,\n  limits:");
  return folder;
}

test("the guide has no code besides what these tests run", () => {
  expect(blocks.map(([, name]) => name.trim())).toEqual([
    "index.js",
    "forkline.yaml",
    "render.js",
    "test/driver.js",
    "test/conformance.test.js",
  ]);
});

test("the guide shows the files that plugin new writes, and a config that loads them", async () => {
  const { read, write, forkline } = await scaffolded();
  for (const name of ["index.js", "test/driver.js"])
    expect(files[name]).toBe(read(`mychat/${name}`));
  write("forkline.yaml", files["forkline.yaml"]);
  const { stdout } = await forkline("explain", "mychat", "--chat-type", "direct", "--json");
  expect(JSON.parse(stdout)).toMatchObject({ replyToMode: "off" });
});

test("the guide's plugin, with its renderer, passes under vitest through forkline/testkit", async () => {
  const { dir, write } = await followGuide();
  const exports = { "./sdk": "./dist/sdk.js", "./testkit": "./dist/testkit.js" };
  write("node_modules/forkline/package.json", JSON.stringify({ type: "module", exports }));
  symlinkSync(dirname(BIN), join(dir, "node_modules/forkline/dist"));
  symlinkSync(join(root, "node_modules/vitest"), join(dir, "node_modules/vitest"));
  const vitest = [join(root, "node_modules/vitest/vitest.mjs"), "run", "--reporter=verbose"];
  const options = { cwd: join(dir, "mychat"), env: { NO_COLOR: "1" } };
  const { stdout } = await promisify(execFile)(process.execPath, vitest, options);
  expect(stdout).toMatch(/✓ .*render keeps the words/);
  expect(stdout).toMatch(/Tests +\d\d passed/);
});

test("the guide's plugin, driver and renderer have sound types", async () => {
  const { dir, write } = await followGuide();
  const source = (name) => [join(root, "packages", name, "src/index.ts")];
  const compilerOptions = {
    checkJs: true,
    noUncheckedIndexedAccess: false,
    typeRoots: [join(root, "node_modules/@types")],
    paths: { "forkline/sdk": source("sdk"), "forkline/testkit": source("testkit") },
  };
  const config = {
    extends: join(root, "tsconfig.base.json"),
    compilerOptions,
    include: ["mychat"],
    exclude: ["**/*.test.js"],
  };
  write("tsconfig.json", JSON.stringify(config));
  const tsc = promisify(execFile)(join(root, "node_modules/.bin/tsc"), ["-p", dir]);
  expect(await tsc.catch((error) => error)).toEqual({ stdout: "", stderr: "" });
});

test("the capability table is current; `npx tsx scripts/write-capabilities.ts && npm run format` makes it so", async () => {
  // The formatter pads a table's cells.
  const unpadded = (text) => text.replace(/([ -])\1+/g, "$1");
  expect(unpadded(guide)).toBe(unpadded(await withCapabilities(guide)));
});
