/** Set-up in a terminal. What the flags have answered is not asked, and files are written last. */
import * as clack from "@clack/prompts";
import { wrap } from "../wrap.ts";
import { askApp } from "./credentials.ts";
import type { Destination } from "./destination.ts";
import { APP_NAMES, appFromFlags, hasOwnerOn, type Options } from "./flags.ts";
import { titleOf, warningsAbout } from "./messages.ts";
import { askOwner } from "./owner.ts";
import { type App, type Plan, render } from "./plan.ts";
import { askModels } from "./provider.ts";
import { answer, Cancelled, confirm } from "./screen.ts";
import { SetupInbox } from "./setup-inbox.ts";
import { askSpeech } from "./speech.ts";
import { loadPlan } from "./trial.ts";

/** What a shell reports for a command that Ctrl-C ended. */
const INTERRUPTED = 130;
const MODEL_SERVER = "model server";
const VOICE_NOTES = "voice notes";

export async function setUpGuided(
  given: Plan,
  destination: Destination,
  options: Options,
): Promise<void> {
  const inbox = new SetupInbox();
  const mayReplace = async (what: string): Promise<void> => {
    if (!options.force && !(await confirm(`Replace ${what}?`, false))) throw new Cancelled();
  };
  clack.intro("Set up Forkline");
  try {
    if (destination.exists) await mayReplace(`the config at ${destination.file}`);
    const plan = await interview(given, destination, inbox, options);
    const { dataDir, plugins } = await loadPlan(plan);
    const rendered = render(plan);
    const conflicts = await destination.conflicts(rendered);
    if (conflicts.length > 0) await mayReplace(`${conflicts.join(" and ")} in .env`);

    const written = await destination.write(rendered);
    clack.log.success(written.map((file) => `Wrote ${file}`).join("\n"));
    const { length } = inbox.waiting();
    await inbox.handOver(dataDir, [...plugins.keys()]);
    if (length > 0) {
      const what = length > 1 ? `the ${length} messages` : "the message";
      clack.log.info(`When it starts, the gateway will deal with ${what} that came just now.`);
    }
    for (const warning of warningsAbout(plan, destination)) clack.log.warn(wrap(warning));
    const canStart = plugins.size > 0;
    clack.outro(`Next: ${destination.command(canStart ? "start" : "chat")}`);
  } catch (error) {
    const lost = inbox.waiting();
    const heading = "These messages were read, and get no answer unless they are sent again:";
    if (lost.length > 0) clack.log.warn([heading, ...lost].join("\n"));
    if (!(error instanceof Cancelled)) throw error;
    clack.cancel("Cancelled. Nothing was written.");
    process.exitCode = INTERRUPTED;
  }
}

async function interview(
  given: Plan,
  { known }: Destination,
  inbox: SetupInbox,
  options: Options,
): Promise<Plan> {
  const ticked = options.app ? [] : await chooseApps();
  const names = ticked.filter((name) => name !== VOICE_NOTES && name !== MODEL_SERVER);
  const chosen: App[] = options.app
    ? given.apps
    : await Promise.all(names.map((name) => appFromFlags(name, options, known)));
  const model = options.echo
    ? given.model
    : await askModels(given.model, ticked.includes(MODEL_SERVER), known, options);
  inbox.redactor.add([model, ...(model.providers ?? [])].map(({ apiKey }) => apiKey ?? ""));
  const plan: Plan = { ...given, model, apps: [], owner: [...given.owner] };
  for (const candidate of chosen) {
    const app = await askApp(candidate, options);
    if (!app) continue;
    plan.apps.push(app);
    if (options.owner === false || hasOwnerOn(plan, app)) continue;
    const identity = await askOwner(app, inbox, options.wait);
    if (identity) plan.owner.push(identity);
  }
  if (ticked.includes(VOICE_NOTES)) plan.transcribe ??= await askSpeech(known, options);
  if (!plan.webchat && options.webchat === undefined) {
    plan.webchat = await confirm("Add the web chat and console, for this machine only?", true);
  }
  return plan;
}

const chooseApps = (): Promise<string[]> =>
  answer(
    clack.multiselect({
      message: "Which chat apps? Choose none to use only the web chat.",
      options: [
        ...APP_NAMES.map((value) => ({ value, label: titleOf(value) })),
        { value: MODEL_SERVER, label: "Also use a local model, OpenRouter or OpenAI" },
        { value: VOICE_NOTES, label: "Also understand voice notes (needs a speech server)" },
      ],
      required: false,
    }),
  );
