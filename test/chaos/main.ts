/** `npm run chaos -- [--seed N] [--messages N] [--kills N] [--brief-limits] [--sabotage] [--gateways N]` */
import { Command, InvalidArgumentError } from "commander";
import { APPS } from "../support/world.ts";
import { faultsIn } from "./check.ts";
import { Chaos } from "./run.ts";
import { forgetWork, NO_FENCE } from "./sabotage.ts";

function wholeNumber(typed: string): number {
  if (!/^\d+$/.test(typed)) throw new InvalidArgumentError("Give a whole number.");
  return Number(typed);
}

interface Options {
  seed: number;
  messages: number;
  kills: number;
  briefLimits?: true;
  sabotage?: true;
  gateways?: number;
  takeoverAfter: string;
  fence: boolean;
}

const { sabotage, briefLimits, gateways, takeoverAfter, fence, ...size } = new Command("chaos")
  .option("--seed <n>", "chooses the messages and the faults", wholeNumber, 1)
  .option("--messages <n>", "how many to send", wholeNumber, 240)
  .option("--kills <n>", "how often to kill the gateway", wholeNumber, 8)
  .option("--brief-limits", "use rate limits of a second at most, so that a large run ends sooner")
  .option("--sabotage", "wipe unfinished work after each kill, so that the run must fail")
  .option(
    "--gateways <n>",
    "run this many on PostgreSQL; --kills then counts all faults",
    wholeNumber,
  )
  .option("--takeover-after <duration>", "with --gateways: how long a freeze lasts", "20s")
  .option("--no-fence", "with --gateways: turn fencing off, so that the run must fail")
  .parse()
  .opts<Options>();

const { messages, kills, faults, episodes, findings, refused } = await Chaos.run({
  ...size,
  patienceMs: briefLimits ? 90_000 : 240_000,
  episodes: "every app",
  rateLimits: briefLimits ? "brief" : "real",
  outageMs: 10_000,
  fleet: gateways
    ? { size: gateways, takeoverAfter, nodeOptions: fence ? [] : NO_FENCE }
    : undefined,
  sabotage: sabotage && forgetWork,
  onKill: (done, sent) => console.error(`${done} kills, ${sent} messages`),
});

const duplicatesOn = (app: string): number =>
  findings.duplicates.filter((line) => line.startsWith(app)).length;
const rows = {
  seed: size.seed,
  seconds: Math.round(process.uptime()),
  messages,
  kills,
  ...Object.fromEntries(Object.entries(faults).sort()),
  ...Object.fromEntries(Object.entries(episodes).map(([name, n]) => [`rounds of ${name}`, n])),
  unanswered: findings.unanswered.length,
  "in the wrong place": findings.wrongPlace.length,
  "in the wrong order": findings.wrongOrder.length,
  "breaches of the reply mode": findings.modeBreaches.length,
  ...Object.fromEntries(APPS.map((app) => [`duplicates on ${app}`, duplicatesOn(app)])),
  "telegram repeats after an unknown outcome": findings.repeatedInDoubt.length,
  "invalid requests": refused.length,
};
for (const [name, value] of Object.entries(rows)) console.log(`${name.padEnd(44)}${value}`);

const problems = [...faultsIn(findings), ...refused.map((request) => JSON.stringify(request))];
for (const problem of problems.slice(0, 40)) console.log(problem.slice(0, 300));
console.log(problems.length > 0 ? "FAILED" : "Passed");
process.exitCode = problems.length > 0 ? 1 : 0;
