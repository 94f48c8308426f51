import type { Finding } from "@forkline/core";
import { accessProblem, keyProblem, modelNotFound } from "../failures.ts";
import { nameOf, type ProviderOptions, settingOf } from "../options.ts";
import { createClient, readError } from "./client.ts";
import { factsOf, findModel, type ListedModel, listModels, type ModelFacts } from "./lookups.ts";

const TIMEOUT_MS = 10_000;
const MOST_OFFERED = 20;
const OLLAMA_FIX = "Start Ollama with OLLAMA_CONTEXT_LENGTH";

const count = (tokens: number): string => tokens.toLocaleString("en-US");

function describe(options: ProviderOptions, id: string, facts: ModelFacts): Finding[] {
  const name = nameOf(options, id);
  const setting = settingOf(options, "contextWindow");
  const window = options.contextWindow ?? facts.window;
  const inputs = options.inputs ?? facts.inputs;
  const size = window ? `, with a window of ${count(window)} tokens` : "";
  const reads = inputs ? ` Inputs: ${inputs.join(", ")}.` : "";
  const findings: Finding[] = [
    { status: "ok", message: `The model ${name} is available${size}.${reads}` },
  ];
  const warn = (message: string, fix: string): number =>
    findings.push({ status: "warning", message, fix });
  if (!window) {
    warn(`The server does not tell the window of ${name}.`, `Set ${setting}.`);
  } else if (facts.isGuess && !options.contextWindow) {
    const message = `Ollama tells the window of ${name} only while it is loaded, so its default is assumed.`;
    warn(message, `${OLLAMA_FIX}, and set ${setting} to the same number.`);
  } else if (facts.window && !facts.isGuess && facts.window < window) {
    const message = `The server runs ${name} with a window of only ${count(facts.window)} tokens.`;
    warn(
      message,
      `${facts.cutsSilently ? OLLAMA_FIX : "Raise the server's window"}, or lower ${setting}.`,
    );
  }
  if (facts.takesTools === false) {
    warn(`The model ${name} takes no tools.`, "For reminders, notes and tools, choose another.");
  }
  return findings;
}

export async function diagnose(options: ProviderOptions, modelIds: string[]): Promise<Finding[]> {
  const problem = keyProblem(options);
  if (problem) return [{ status: "problem", ...problem }];
  const client = createClient(options);
  let listed: ListedModel[] = [];
  try {
    listed = await listModels(client, TIMEOUT_MS);
    // OpenRouter lists its models for anyone, so its key needs a check of its own.
    if (listed[0]?.supported_parameters) await client.get("/key", { timeout: TIMEOUT_MS });
  } catch (error) {
    const { status, reason } = readError(error, options);
    const fatal = accessProblem(status, reason, options);
    if (fatal) return [{ status: "problem", ...fatal }];
  }
  if (listed.length === 0) {
    const message = `The server of ${options.name} lists no models, so they could not be checked.`;
    const fix = `Check that it has one, and that ${settingOf(options, "baseUrl")} ends where /chat/completions would follow.`;
    return [{ status: "warning", message, fix }];
  }
  const offered = listed.slice(0, MOST_OFFERED).map(({ id }) => id);
  if (listed.length > MOST_OFFERED) offered.push(`and ${listed.length - MOST_OFFERED} more`);
  if (modelIds.length === 0) {
    return [
      { status: "ok", message: `The provider ${options.name} offers ${offered.join(", ")}.` },
    ];
  }
  const findings = [...new Set(modelIds)].map(async (id) => {
    const model = findModel(listed, id);
    if (!model) return modelNotFound(options, id, offered);
    return describe(options, id, await factsOf(client, model));
  });
  return (await Promise.all(findings)).flat();
}
