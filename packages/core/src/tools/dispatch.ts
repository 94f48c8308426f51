/** The one point through which every tool call passes, at any depth. */
import { Validator } from "@cfworker/json-schema";
import { reasonOf } from "@forkline/sdk";
import type { Core } from "../core.ts";
import { type EndsTurn, type ToolOutcome, toolError } from "../feature.ts";
import type { ToolCall } from "../ports/model.ts";
import { shorten } from "../support/words.ts";
import type { Callable } from "../turns/agent.ts";
import { awaitApproval } from "./approval.ts";
import { policyFor } from "./policy.ts";
import { showProgress } from "./progress.ts";
import type { Site } from "./site.ts";
import { LONGEST_ERROR, runUserTool, wasCutOff } from "./user-tool.ts";
import { type Converse, callWorker } from "./workers.ts";

/** A pattern from another language's dialect cannot be checked here, and is left to its tool. */
function withoutOddPatterns(key: string, value: unknown): unknown {
  if (key !== "pattern" || typeof value !== "string") return value;
  try {
    return new RegExp(value, "u") && value;
  } catch {
    return undefined;
  }
}

function inputProblem({ inputSchema }: Callable, call: ToolCall): string | undefined {
  try {
    // The validator writes into the schema that it is given.
    const schema = JSON.parse(JSON.stringify(inputSchema), withoutOddPatterns);
    const { errors } = new Validator(schema, "2020-12").validate(call.input);
    const last = errors.at(-1);
    return (
      last && `The input does not fit the tool's schema: ${last.instanceLocation}: ${last.error}`
    );
  } catch (error) {
    return `The tool's schema cannot be used: ${reasonOf(error)}`;
  }
}

/** Gives the reason for a denial, or nothing if the call may run. */
async function denialOf(core: Core, site: Site, callable: Callable): Promise<string | undefined> {
  const policy = policyFor(callable.name, {
    worker: site.agent.approval,
    config: core.config().tools.approval,
    tool: "tool" in callable ? callable.tool.approval : "allow",
  });
  if (policy === "allow") return undefined;
  return policy === "ask" ? awaitApproval(core, site) : "the config does not allow this tool.";
}

export async function dispatch(
  core: Core,
  site: Site,
  converse: Converse,
): Promise<ToolOutcome | EndsTurn> {
  const { run, agent, call } = site;
  core.signal.throwIfAborted();
  if (wasCutOff(site)) {
    return toolError("Outcome unknown: the gateway restarted as this ran. It was not run again.");
  }
  if (run.signal.aborted) return toolError("Not run: the turn was stopped.");
  const callable = agent.tools.find(({ name }) => name === call.name);
  if (!callable) return toolError(`There is no tool named ${call.name}.`);
  const problem = inputProblem(callable, call);
  if (problem) return toolError(shorten(problem, LONGEST_ERROR));
  const denial = await denialOf(core, site, callable);
  if (denial) return toolError(`Denied: ${denial}`);

  // The schema has vouched for the input's type.
  if ("builtIn" in callable) return callable.builtIn.run(core, call.input as never, run, call);
  const progress = `Working: ${[...agent.chain, call.name].join(" → ")}…`;
  await core.journal.commit(await showProgress(core, run, progress), { repeatable: true });
  return "tool" in callable
    ? runUserTool(core, site, callable.tool)
    : callWorker(core, site, callable.worker, converse);
}
