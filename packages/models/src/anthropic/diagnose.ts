import { type Anthropic, APIError } from "@anthropic-ai/sdk";
import type { Finding } from "@forkline/core";
import { accessProblem, modelNotFound } from "../failures.ts";
import { nameOf, type ServerOptions } from "../options.ts";
import { type Client, checkOptions, createClient } from "./client.ts";
import { accountProblem, explain } from "./errors.ts";

const TIMEOUT_MS = 10_000;
const NEWER_MODEL = "Choose a newer model.";

export async function diagnose(options: ServerOptions, modelIds: string[]): Promise<Finding[]> {
  const problem = checkOptions(options);
  if (problem) return [{ status: "problem", ...problem }];
  const client = createClient({ silenceMs: TIMEOUT_MS, ...options });
  const findings: Finding[] = [];
  for (const id of new Set(modelIds)) {
    try {
      findings.push(describe(nameOf(options, id), await client.models.retrieve(id)));
    } catch (error) {
      const status = error instanceof APIError ? error.status : undefined;
      const reason = explain(error, options.apiKey);
      // These problems would fail every further look-up too.
      const fatal =
        accountProblem(error, reason, options) ?? accessProblem(status, reason, options);
      if (fatal) return [...findings, { status: "problem", ...fatal }];
      findings.push(await describeFailure(id, status, reason, client, options));
    }
  }
  return findings;
}

function describe(id: string, info: Anthropic.ModelInfo): Finding {
  if (info.lifecycle === "retired") {
    return { status: "problem", message: `The model ${id} is retired.`, fix: NEWER_MODEL };
  }
  if (info.lifecycle === "deprecated") {
    const end = info.retires_at ? `, and ends on ${info.retires_at.slice(0, 10)}` : "";
    return { status: "warning", message: `The model ${id} is deprecated${end}.`, fix: NEWER_MODEL };
  }
  const tokens = info.max_input_tokens?.toLocaleString("en-US");
  const window = tokens ? `, with a window of ${tokens} tokens` : "";
  return { status: "ok", message: `The model ${id} is available${window}.` };
}

async function describeFailure(
  id: string,
  status: number | undefined,
  reason: string,
  client: Client,
  options: ServerOptions,
): Promise<Finding> {
  const name = nameOf(options, id);
  // A compatible server may have no Models API, so a 404 alone does not prove the id wrong.
  const offered = status === 404 ? await listModels(client) : [];
  if (offered.includes(id)) return { status: "ok", message: `The model ${name} is available.` };
  if (offered.length > 0) return modelNotFound(options, id, offered);
  const message = `The model ${name} could not be checked: the Models API answered ${status}: ${reason}.`;
  return { status: "warning", message, fix: "Try a message with `forkline chat`." };
}

async function listModels(client: Client): Promise<string[]> {
  const page = await client.models.list({ limit: 100 }).catch(() => undefined);
  return page?.data.map(({ id }) => id) ?? [];
}
