/** The one point through which every tool call passes, at any depth. */
import { Validator } from "@cfworker/json-schema";
import type { Core } from "../core.ts";
import { type EndsTurn, type Run, type ToolOutcome, toolError } from "../feature.ts";
import type { ToolCall } from "../ports/model.ts";
import { update } from "../ports/store.ts";
import type { UserTool, Worker } from "../ports/toolbox.ts";
import { within } from "../support/wait.ts";
import { count, reasonOf, shorten } from "../support/words.ts";
import type { Agent, Callable } from "../turns/agent.ts";
import { awaitApproval } from "./approval.ts";
import { policyFor } from "./policy.ts";
import { showProgress } from "./progress.ts";

const LONGEST_RESULT = 50_000;

/** One call, and who makes it. */
export interface Site {
  run: Run;
  agent: Agent;
  call: ToolCall;
  /** Stands for this call and no other, across restarts. */
  key: string;
}

function inputProblem({ inputSchema }: Callable, call: ToolCall): string | undefined {
  try {
    // The validator writes into the schema that it is given.
    const { errors } = new Validator(structuredClone(inputSchema), "2020-12").validate(call.input);
    const last = errors.at(-1);
    return (
      last && `The input does not fit the tool's schema: ${last.instanceLocation}: ${last.error}`
    );
  } catch (error) {
    return `The tool's schema cannot be used: ${reasonOf(error)}`;
  }
}

async function runUserTool(
  core: Core,
  { run, call, key }: Site,
  tool: UserTool,
): Promise<ToolOutcome> {
  run.turn.startedCall = key;
  await core.journal.commit([update("turns", run.turn.id, { startedCall: key })]);
  try {
    const text = await within(core.config().tools.timeout, run.signal, (signal) =>
      tool.run(call.input, { signal }),
    );
    const cut =
      text.length > LONGEST_RESULT
        ? `\n[Cut: the result had ${count(text.length)} characters.]`
        : "";
    return { text: shorten(core.redact(text.slice(0, 2 * LONGEST_RESULT)), LONGEST_RESULT) + cut };
  } catch (error) {
    core.signal.throwIfAborted();
    core.log.warn({ error, tool: tool.name }, "A tool failed");
    return toolError(shorten(core.redact(reasonOf(error)), 2000));
  }
}

export async function dispatch(
  core: Core,
  site: Site,
  callWorker: (worker: Worker, input: string) => Promise<ToolOutcome>,
): Promise<ToolOutcome | EndsTurn> {
  const { run, agent, call, key } = site;
  core.signal.throwIfAborted();
  if (run.turn.startedCall === key) {
    return toolError(
      "Outcome unknown: the gateway restarted while this ran. It was not run again.",
    );
  }
  if (run.signal.aborted) return toolError("Not run: the turn was stopped.");
  const callable = agent.tools.find(({ name }) => name === call.name);
  if (!callable) return toolError(`There is no tool named ${call.name}.`);
  const problem = inputProblem(callable, call);
  if (problem) return toolError(shorten(problem, 2000));

  const own = "tool" in callable ? callable.tool.approval : "allow";
  const policy = policyFor(call.name, {
    worker: agent.approval,
    config: core.config().tools.approval,
    tool: own,
  });
  if (policy === "deny") return toolError("Denied: the config does not allow this tool.");
  const denial = policy === "ask" ? await awaitApproval(core, run, call, key) : undefined;
  if (denial) return toolError(`Denied: ${denial}`);

  // The schema has vouched for the input's type.
  if ("builtIn" in callable) return callable.builtIn.run(core, call.input as never, run, call);
  const progress = `Working: ${[...agent.chain, call.name].join(" → ")}…`;
  await core.journal.commit(await showProgress(core, run, progress), { repeatable: true });
  return "tool" in callable
    ? runUserTool(core, site, callable.tool)
    : callWorker(callable.worker, (call.input as { input: string }).input);
}
