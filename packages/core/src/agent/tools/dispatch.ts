/** The one point through which every tool call passes, at any depth. */
import { isRemoved, settingsOf } from "../../access/assistants.ts";
import type { ModelRuntime } from "../../kernel/context.ts";
import { findHandler, type Permission } from "../../kernel/feature.ts";
import { type ToolOutcome, toolError } from "../../kernel/tool.ts";
import { type CallableTool, isInternal, type ToolCallContext } from "../../kernel/turn.ts";
import type { Config } from "../../ports/config.ts";
import type { Approval } from "../../ports/toolbox.ts";
import { shorten } from "../../support/strings.ts";
import { inputProblem } from "./input.ts";
import { hasTool, policyFor } from "./policy.ts";
import { showProgress } from "./progress.ts";
import { LONGEST_ERROR, runUserTool, wasCutOff } from "./user-tool.ts";
import { type AgentLoop, callWorker } from "./workers.ts";

const DENIED: Permission = { allowed: false, reason: "the config does not allow this tool." };

const STRICTEST_FIRST: Approval[] = ["deny", "ask", "allow"];
const NOBODY_TO_ASK: Permission = {
  allowed: false,
  reason: "this tool needs approval, and nobody can give it.",
};

const notRun = (text: string): ToolOutcome => ({
  kind: "result",
  text,
  isError: true,
  changes: [],
  notRun: true,
});

/** A turn keeps its list of tools, so a tool that the assistant has lost since is denied here. */
function policyIn(
  config: Config,
  { assistant, call, turn }: ToolCallContext,
  tool: CallableTool,
): Approval {
  const settings = settingsOf(config, assistant.id);
  if (!hasTool(config, settings, tool) || isRemoved(config, assistant.id)) return "deny";
  const rules = { worker: assistant.approval, assistant: settings.approval };
  const own = tool.kind === "user" ? tool.tool : tool.kind === "builtIn" ? tool.builtIn : undefined;
  const also = tool.kind === "builtIn" && tool.builtIn.alsoRuledAs?.(call.input as never, turn);
  const policies = [
    { name: tool.name, approval: own?.approval ?? "allow" },
    ...(also ? [also] : []),
  ].map(({ name, approval }) =>
    policyFor(name, { ...rules, config: config.tools.approval, tool: approval }),
  );
  return STRICTEST_FIRST.find((policy) => policies.includes(policy)) ?? "deny";
}

async function permissionFor(
  runtime: ModelRuntime,
  context: ToolCallContext,
  tool: CallableTool,
): Promise<Permission> {
  const policyNow = (): Approval => policyIn(runtime.config(), context, tool);
  const approve = findHandler(runtime, (feature) => feature.approveCall);
  const permission = await approve?.(runtime, context, policyNow);
  // The config may have changed while a question was open.
  const policy = policyNow();
  if (policy === "deny") return DENIED;
  return permission ?? (policy === "allow" ? { allowed: true } : NOBODY_TO_ASK);
}

export async function dispatch(
  runtime: ModelRuntime,
  context: ToolCallContext,
  loop: AgentLoop,
): Promise<ToolOutcome> {
  const { assistant, call, signal } = context;
  runtime.signal.throwIfAborted();
  if (wasCutOff(context)) {
    return toolError("Outcome unknown: the gateway restarted as this ran. It was not run again.");
  }
  if (signal.aborted) return notRun("Not run: the turn was stopped.");
  if (call.problem) return notRun(call.problem);
  const tool = assistant.tools.find(({ name }) => name === call.name);
  if (!tool) return notRun(`There is no tool named ${call.name}.`);
  if (context.whyNoTools) return notRun(`Denied: ${context.whyNoTools}.`);
  const problem =
    inputProblem(tool, call) ??
    (tool.kind === "builtIn"
      ? tool.builtIn.check?.(runtime, call.input as never, context.turn)
      : undefined);
  if (problem) return notRun(shorten(problem, LONGEST_ERROR));
  const permission = await permissionFor(runtime, context, tool);
  if (!permission.allowed) return notRun(`Denied: ${permission.reason}`);
  if (signal.aborted) return notRun("Not run: the turn was stopped.");

  if (!isInternal(tool)) {
    const progress = `Working: ${[...assistant.workerChain, call.name].join(" → ")}…`;
    await runtime.commit(await showProgress(runtime, context, progress), { repeatable: true });
  }
  // `inputProblem` has checked that the input has the type that the tool declares.
  if (tool.kind === "builtIn") return tool.builtIn.run(runtime, call.input as never, context);
  return tool.kind === "user"
    ? runUserTool(runtime, context, tool.tool)
    : callWorker(runtime, context, tool.worker, loop);
}
