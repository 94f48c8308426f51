// A vitest reporter for .ci/run. It appends one line for each test to $OUTCOMES_FILE.
import { appendFileSync } from "node:fs";

/** @typedef {"passed" | "failed" | "skipped" | "not applicable"} Outcome */

/** The conformance suite gives such a reason for a check of what a plugin or its driver lacks. */
const LACKS_CAPABILITY = /^The (plugin|channel|driver)\b/;

/** @type {(outcome: Outcome, name: string) => void} */
function record(outcome, name) {
  appendFileSync(process.env.OUTCOMES_FILE ?? "", `${outcome}\t${name.replaceAll("\n", " ")}\n`);
}

/** @type {(result: import("vitest/node").TestResult) => Outcome} */
function outcomeOf(result) {
  if (result.state === "passed" || result.state === "failed") return result.state;
  const lacksCapability = result.state === "skipped" && LACKS_CAPABILITY.test(result.note ?? "");
  return lacksCapability ? "not applicable" : "skipped";
}

export default class OutcomeReporter {
  /** @type {NonNullable<import("vitest/node").Reporter["onTestRunEnd"]>} */
  onTestRunEnd(files, unhandledErrors) {
    for (const file of files) {
      for (const test of file.children.allTests()) {
        record(outcomeOf(test.result()), `${file.relativeModuleId} > ${test.fullName}`);
      }
      // A file that did not load, or a suite whose hook threw, has an error but no failed test.
      for (const suite of [file, ...file.children.allSuites()]) {
        for (const { message } of suite.errors()) {
          record("failed", `${file.relativeModuleId}: ${message}`);
        }
      }
    }
    for (const { message } of unhandledErrors) record("failed", `Unhandled error: ${message}`);
  }
}
