/** Whether a tool runs at once, asks first, or is denied. */
import type { CallableTool } from "../../kernel/turn.ts";
import type { AssistantConfig, Config } from "../../ports/config.ts";
import type { Approval } from "../../ports/toolbox.ts";

/** `*` in a pattern stands for any run of characters. */
export function matchesPattern(pattern: string, name: string): boolean {
  const pieces = pattern.split("*").map((piece) => piece.replace(/\W/g, "\\$&"));
  return new RegExp(`^${pieces.join(".*")}$`).test(name);
}

const mayUseTool = ({ tools }: AssistantConfig, name: string): boolean =>
  tools?.some((pattern) => matchesPattern(pattern, name)) ?? true;

/** Whether an assistant has a tool: a built-in one that is on, or a user's that it may use. */
export const hasTool = (config: Config, assistant: AssistantConfig, tool: CallableTool): boolean =>
  tool.kind === "builtIn"
    ? (tool.builtIn.isOn?.(config, assistant) ?? true)
    : mayUseTool(assistant, tool.name);

type Rules = Record<string, Approval>;

/** An exact name beats any pattern, and a longer pattern a shorter one. */
function ruleFor(
  rules: Rules | undefined,
  name: string,
): { policy: Approval; weight: number } | undefined {
  return Object.entries(rules ?? {})
    .filter(([pattern]) => matchesPattern(pattern, name))
    .map(([pattern, policy]) => ({
      policy,
      weight: pattern === name ? Infinity : pattern.replaceAll("*", "").length,
    }))
    .sort((a, b) => b.weight - a.weight)[0];
}

/**
 * An assistant's rule comes ahead of `tools.approval`, but lifts a denial only if it is at least as
 * specific. A worker's own rule comes ahead of both, and lifts no denial.
 */
export function policyFor(
  name: string,
  rules: { worker?: Rules; assistant?: Rules; config: Rules; tool: Approval },
): Approval {
  const [own, shared] = [ruleFor(rules.assistant, name), ruleFor(rules.config, name)];
  const staysDenied = own && shared?.policy === "deny" && shared.weight > own.weight;
  const configured = staysDenied ? "deny" : (own ?? shared)?.policy;
  if (configured === "deny") return "deny";
  return ruleFor(rules.worker, name)?.policy ?? configured ?? rules.tool;
}
