/** Set-up from flags and the environment alone. */
import type { Finding } from "@forkline/sdk";
import { Refusal } from "../failure.ts";
import { isProblem } from "../findings.ts";
import type { Destination } from "./destination.ts";
import {
  APP_NAMES,
  checkAssignments,
  hasOwnerOn,
  missingKeys,
  needsClaude,
  type Options,
} from "./flags.ts";
import { describe, warningsAbout } from "./messages.ts";
import { type App, MODEL_VARIABLES, type Plan, render, variableOf } from "./plan.ts";
import { checkApp, checkModel, checkSpeech, loadPlan } from "./trial.ts";

export async function setUpUnattended(
  plan: Plan,
  destination: Destination,
  options: Options,
): Promise<void> {
  const rendered = render(plan);
  const needs = [...missingFrom(plan, options)];
  if (!options.force) {
    const replaced = (await destination.conflicts(rendered)).map((name) => `${name} in .env`);
    if (destination.exists) replaced.unshift(destination.file);
    if (replaced.length > 0) needs.push(`--force, to replace ${replaced.join(" and ")}`);
  }
  if (needs.length > 0) {
    const heading = "Nothing was written. With no terminal to ask in, init needs:";
    throw new Refusal([heading, ...needs].join("\n  "));
  }
  checkAssignments(
    options,
    plan.apps.map(({ plugin }) => plugin.id),
  );
  await loadPlan(plan);

  const about = (name: string, findings: Finding[]): Finding[] =>
    findings.map((finding) => ({ ...finding, message: `${name}: ${finding.message}` }));
  const results = await Promise.all([
    checkModel(plan.model, options).then((found) => about("model", found)),
    checkSpeech(plan.transcribe, options),
    ...plan.apps.map(async (app) => about(app.plugin.id, await checkApp(app, options))),
  ]);
  for (const finding of results.flat()) console.error(describe(finding));
  if (results.flat().some(isProblem)) {
    throw new Refusal("Nothing was written. Fix that, or add --skip-checks to write it anyway.");
  }
  for (const file of await destination.write(rendered)) console.log(`Wrote ${file}`);
  for (const warning of warningsAbout(plan, destination)) console.error(warning);
  console.log(`Next: ${destination.command("start")}`);
}

function* missingFrom(plan: Plan, { echo, owner }: Options): Generator<string> {
  if (plan.apps.length === 0 && !plan.webchat) {
    yield `--app <name> (${APP_NAMES.join(", ")}) with its token and --owner, or --webchat`;
  }
  if (!echo && needsClaude(plan.model) && !plan.model.apiKey && !plan.model.baseUrl) {
    yield `${MODEL_VARIABLES.apiKey} in the environment, or --base-url <url>, or --provider <name=url> with --model <name/id>, or --echo for no model`;
  }
  for (const app of plan.apps) {
    yield* missingKeys(app).map((key) => howToGive(app, key));
    if (owner !== false && !hasOwnerOn(plan, app)) {
      yield `--owner ${app.plugin.id}:<your id>, or --no-owner to get in by pairing`;
    }
  }
}

function howToGive({ plugin }: App, key: string): string {
  const { secret, description } = plugin.settings?.[key] ?? {};
  const way = secret
    ? `${variableOf(plugin, key)} in the environment`
    : `--set ${plugin.id}.${key}=<value>`;
  return `${way}: ${description}`;
}
