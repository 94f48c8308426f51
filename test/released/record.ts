/** Freezes what a built checkout of a release offers. README.md in this folder has the command. */
import assert from "node:assert/strict";
import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { BIN, runCommand } from "../support/command.ts";
import { type Answer, markdownExport, openSite, PROBES } from "./support/probes.ts";
import { type Usage, usageOf } from "./support/usage.ts";

assert(process.env.FORKLINE_BIN, "Set FORKLINE_BIN to dist/forkline.js in a release's checkout");
const checkout = join(BIN, "../..");
const { version } = JSON.parse(readFileSync(join(checkout, "package.json"), "utf8"));
const dir = fileURLToPath(new URL(version, import.meta.url));
const save = (name: string, value: object): void =>
  writeFileSync(join(dir, name), `${JSON.stringify(value, null, 2)}\n`);

// This fails if the release was recorded before.
mkdirSync(dir);
for (const name of ["forkline.example.yaml", "example-module.mjs"]) {
  cpSync(join(checkout, "config", name), join(dir, name));
}
assert.equal((await runCommand(["plugin", "new", "mychat"], { dir })).status, 0);

const usages: Record<string, Usage> = {};
const commands = ["forkline"];
for (const command of commands) {
  const usage = await usageOf(command);
  usages[command] = usage;
  commands.push(...usage.commands.map((name) => `${command} ${name}`));
}
save("commands.json", usages);

const site = await openSite();
try {
  writeFileSync(join(dir, "export.md"), await markdownExport(site));
  const answers: Record<string, Answer> = {};
  for (const [name, probe] of Object.entries(PROBES)) answers[name] = await probe(site);
  save("answers.json", answers);
} finally {
  await site.close();
}
