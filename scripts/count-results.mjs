// Prints CI's last line from the outcomes that .ci/run has collected. A skipped test counts as failed.
import { readFileSync } from "node:fs";

const lines = readFileSync(process.argv[2] ?? "", "utf8").split("\n");

/** @type {(outcome: import("./outcome-reporter.mjs").Outcome) => string[]} */
const named = (outcome) =>
  lines.filter((line) => line.startsWith(`${outcome}\t`)).map((line) => line.replace(/.*?\t/, ""));

const [passed, failed, skipped] = [named("passed"), named("failed"), named("skipped")];
for (const name of skipped) console.log(`Skipped, which CI does not allow: ${name}`);
for (const name of failed) console.log(`Failed: ${name}`);
console.log(`${named("not applicable").length} conformance checks do not apply to their plugin.`);

const failures = failed.length + skipped.length;
console.log(`${passed.length} passed, ${failures} failed`);
process.exit(failures > 0 || passed.length === 0 ? 1 : 0);
