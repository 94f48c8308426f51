/** Asks for the models: Claude, a server with OpenAI's API, or both. */
import * as clack from "@clack/prompts";
import type { Variables } from "@forkline/gateway";
import { askModel, settle } from "./credentials.ts";
import { claudeFromVariables, needsClaude, type Options } from "./flags.ts";
import { type Plan, providerKeyVariable } from "./plan.ts";
import { answer, askText, choose } from "./screen.ts";
import { checkModel } from "./trial.ts";

const SERVERS = {
  local: "http://127.0.0.1:11434/v1",
  openrouter: "https://openrouter.ai/api/v1",
  openai: "https://api.openai.com/v1",
};

/** Returns a plan in which the server's model answers, or undefined if the person gives up. */
async function askServer(known: Variables, options: Options): Promise<Plan["model"] | undefined> {
  const labels = { retype: "Enter it again", drop: "Leave this server out" };
  for (;;) {
    const name = await choose("Which model server?", {
      local: "Ollama, llama.cpp, vLLM, or another with OpenAI's API",
      openrouter: "OpenRouter",
      openai: "OpenAI",
    });
    const baseUrl =
      name === "local" ? await askText("The model server's address", SERVERS.local) : SERVERS[name];
    const variable = providerKeyVariable(name);
    const usual = known.get(variable)?.trim();
    const ifEmpty = usual ? `to use ${variable}` : "if the server needs none";
    const message = `The model server's API key (leave it empty ${ifEmpty})`;
    const apiKey = (await answer(clack.password({ message })))?.trim() || usual;
    const id = await askText("The model's id on that server", "");
    const model = { id: `${name}/${id}`, providers: [{ name, baseUrl, apiKey }] };
    const verdict = await settle(() => checkModel(model, options), labels);
    if (verdict !== "retype") return verdict === "keep" ? model : undefined;
  }
}

/** Asks for what the flags leave open. With `wantsServer`, that begins with another server. */
export async function askModels(
  given: Plan["model"],
  wantsServer: boolean,
  known: Variables,
  options: Options,
): Promise<Plan["model"]> {
  let model = given;
  const other = wantsServer ? await askServer(known, options) : undefined;
  if (other?.id) {
    const role = await choose(`When does ${other.id} answer?`, {
      always: "Always, in place of Claude",
      fallback: "Only while Claude is down",
    });
    if (role === "always") return other;
    model = { ...given, providers: other.providers, fallback: [other.id] };
  }
  if (needsClaude(model)) {
    const answered = await askModel(model, known, options);
    if (answered.apiKey || answered.baseUrl) return answered;
    // Without Claude, the first model of another server answers.
    const { providers = [], fallback = [] } = model;
    const [id, ...rest] = [model.id ?? "", ...fallback].filter(
      (id) => !needsClaude({ id, providers }),
    );
    if (!id) return answered;
    clack.log.info(`Without a key, ${id} answers.`);
    return { id, providers, fallback: rest };
  }
  const labels = { retype: "Enter another server", drop: "Use Claude" };
  const verdict = await settle(() => checkModel(model, options), labels);
  if (verdict === "keep") return model;
  return askModels(claudeFromVariables(known), verdict === "retype", known, options);
}
