// Prints CI's last line from vitest's report. A failed check, or a file that did not load, counts too.
import { readFileSync } from "node:fs";

/** @typedef {{ status: string, assertionResults: { status: string }[] }} FileResult */

const [reportFile = "", failedChecks = "0"] = process.argv.slice(2);
const report = readFileSync(reportFile, "utf8");
/** @type {FileResult[]} */
const files = report
  ? JSON.parse(report).testResults
  : [{ status: "failed", assertionResults: [] }];

const tests = files.flatMap((file) => file.assertionResults);
const passed = tests.filter((test) => test.status === "passed").length;
const failedTests = tests.filter((test) => test.status === "failed").length;
const brokenFiles = files.filter(
  (file) => file.status === "failed" && file.assertionResults.every((t) => t.status !== "failed"),
).length;
const failed = failedTests + brokenFiles + Number(failedChecks);
const skipped = tests.length - passed - failedTests;

console.log(`${passed} passed, ${failed} failed${skipped > 0 ? `, ${skipped} skipped` : ""}`);
process.exit(failed > 0 ? 1 : 0);
