/** Asks for the model's key and each bot's tokens, until they work or the person skips them. */
import * as clack from "@clack/prompts";
import type { Variables } from "@forkline/gateway";
import type { Finding, Setting } from "@forkline/sdk";
import { Refusal } from "../failure.ts";
import { isProblem } from "../findings.ts";
import { wrap } from "../wrap.ts";
import { isNeeded, missingKeys, noModel, type Options } from "./flags.ts";
import { titleOf } from "./messages.ts";
import { type App, MODEL_VARIABLES, type Plan, variableOf } from "./plan.ts";
import { answer, busy, choose, confirm, show } from "./screen.ts";
import { checkApp, checkModel } from "./trial.ts";

type Verdict = "keep" | "retype" | "drop";

/** Checks, shows what was found, and after a problem asks how to go on. */
export async function settle(
  check: () => Promise<Finding[]>,
  labels: { retype: string; drop: string },
): Promise<Verdict> {
  for (;;) {
    let findings: Finding[];
    let loads = true;
    try {
      findings = await busy("Checking…", check());
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      findings = [{ status: "problem", message: error.message }];
      loads = false;
    }
    if (findings.length > 0) clack.log.message("", { spacing: 0 });
    findings.forEach(show);
    if (!findings.some(isProblem)) return "keep";
    const next = await choose<Verdict | "again">("What now?", {
      retype: labels.retype,
      ...(loads && { again: "Check again", keep: "Go on, and fix it later" }),
      drop: labels.drop,
    });
    if (next !== "again") return next;
  }
}

const useKnown = (variable: string): Promise<boolean> =>
  confirm(`${variable} is set already. Use it?`, true);

export async function askModel(
  given: Plan["model"],
  known: Variables,
  options: Options,
): Promise<Plan["model"]> {
  const askKey = async (): Promise<string> => {
    const without = given.baseUrl ? "if your server needs none" : "to try things with no model";
    const message = `Anthropic API key (leave it empty ${without})`;
    return (await answer(clack.password({ message })))?.trim() ?? "";
  };
  let apiKey = given.apiKey && (await useKnown(MODEL_VARIABLES.apiKey)) ? given.apiKey : undefined;
  if (!apiKey) clack.log.info("Make a key at https://console.anthropic.com/settings/keys");
  for (; ; apiKey = undefined) {
    apiKey ??= await askKey();
    const model = { ...given, apiKey };
    const labels = { retype: "Enter the key again", drop: "Use no model for now" };
    const verdict =
      apiKey || given.baseUrl ? await settle(() => checkModel(model, options), labels) : "drop";
    if (verdict === "keep") return model;
    if (verdict === "drop") {
      clack.log.info("Until there is a key, a stand-in echoes what you write.");
      return noModel(known);
    }
  }
}

async function askSetting(name: string, setting: Setting, initialValue?: string): Promise<string> {
  const usual = String(setting.default ?? "");
  const hint = isNeeded(setting) ? "" : ` (${usual ? `default: ${usual}` : "optional"})`;
  const question = {
    message: wrap(`${name}${hint}: ${setting.description}`, `${clack.S_BAR}  `),
    validate: (typed?: string) =>
      isNeeded(setting) && !typed?.trim() ? "This one is needed." : undefined,
  };
  const prompt = setting.secret
    ? clack.password(question)
    : clack.text({ ...question, initialValue });
  return (await answer(prompt))?.trim() ?? "";
}

/** Asks for one app's settings. Returns undefined if the person leaves the app out. */
export async function askApp(given: App, options: Options): Promise<App | undefined> {
  const { plugin } = given;
  const title = titleOf(plugin.id);
  const app = { plugin, values: { ...given.values } };
  const settings = Object.entries(plugin.settings ?? {});
  // A hosted app is asked only for its tokens. An app with a server of one's own needs every setting.
  const needsMore = settings.some(([, setting]) => isNeeded(setting) && !setting.secret);
  const asked = settings.filter(([, { secret }]) => secret || needsMore);
  for (const [key, { secret }] of asked) {
    if (secret && app.values[key] && !(await useKnown(variableOf(plugin, key)))) {
      delete app.values[key];
    }
  }
  const isNew = missingKeys(app).length > 0;
  if (isNew && plugin.setup) {
    const steps = plugin.setup.map((step, index) => `${index + 1}. ${wrap(step, "   ")}`);
    clack.log.info([`Make a bot on ${title}:`, ...steps].join("\n"));
  }
  let open = isNew ? asked.filter(([key]) => !app.values[key]) : [];
  for (; ; open = asked) {
    for (const [key, setting] of open) {
      const value = await askSetting(`${title} ${key}`, setting, app.values[key]);
      if (value) app.values[key] = value;
      else delete app.values[key];
    }
    const labels = {
      retype: `Enter ${asked.length > 1 ? "them" : "it"} again`,
      drop: `Leave ${title} out`,
    };
    const verdict = await settle(() => checkApp(app, options), labels);
    if (verdict !== "retype") return verdict === "keep" ? app : undefined;
  }
}
