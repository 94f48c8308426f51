/** `npm run bench [-- name…]` prints a Markdown table, and fails if a goal is missed. */
import { availableParallelism, cpus } from "node:os";
import { manyStreams, oversizedAnswers } from "./answers.ts";
import { afterJobRuns, branchCost, historyCost, storeCost, streamCost } from "./growth.ts";
import { underLoad, whenIdle } from "./load.ts";
import { onPostgres } from "./postgres.ts";
import type { Row } from "./rig.ts";
import { sizeCost } from "./sizes.ts";
import { besideConnectOnly, besideRelay } from "./yardsticks.ts";

const BENCHMARKS = new Map<string, () => Promise<Row[]>>([
  ["relay", besideRelay],
  ["apps", besideConnectOnly],
  ["streams", manyStreams],
  ["oversized", oversizedAnswers],
  ["history", historyCost],
  ["branch", branchCost],
  ["jobs", afterJobRuns],
  ["store", storeCost],
  ["length", streamCost],
  ["sizes", sizeCost],
  ["load", underLoad],
  ["idle", whenIdle],
  ["postgres", onPostgres],
]);

const figure = (value: number): string =>
  value.toLocaleString("en", { maximumSignificantDigits: 3 });

function print({ what, value, unit, base, goal: most, least }: Row): void {
  const ratio = base === undefined ? undefined : value / base;
  const goal = most ?? least;
  const met = (ratio ?? value) <= (most ?? Infinity) && (ratio ?? value) >= (least ?? 0);
  if (!met) process.exitCode = 1;
  const cells = [
    what,
    `${figure(value)} ${unit}`,
    base === undefined ? "" : `${figure(base)} ${unit}`,
    ratio === undefined ? "" : `${ratio.toFixed(2)} ×`,
    goal === undefined ? "" : `${goal} ${ratio === undefined ? unit : "×"}${met ? "" : " MISSED"}`,
  ];
  console.log(`| ${cells.join(" | ")} |`);
}

const names = process.argv.length > 2 ? process.argv.slice(2) : [...BENCHMARKS.keys()];
console.log(`${availableParallelism()} cores of ${cpus()[0]?.model}, Node ${process.version}\n`);
console.log("| | Forkline | against | ratio | goal |\n|---|---|---|---|---|");
for (const name of names) {
  const benchmark = BENCHMARKS.get(name);
  if (!benchmark)
    throw new Error(
      `There is no benchmark ${name}. Choose from: ${[...BENCHMARKS.keys()].join(", ")}`,
    );
  for (const row of await benchmark()) print(row);
}
