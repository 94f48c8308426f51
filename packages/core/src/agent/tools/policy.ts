/** Whether a tool runs at once, asks first, or is denied. */
import type { Approval } from "../../ports/toolbox.ts";

/** `*` in a pattern stands for any run of characters. */
export function matchesPattern(pattern: string, name: string): boolean {
  const pieces = pattern.split("*").map((piece) => piece.replace(/\W/g, "\\$&"));
  return new RegExp(`^${pieces.join(".*")}$`).test(name);
}

/** An exact name beats any pattern, and a longer pattern a shorter one. */
function ruleFor(rules: Record<string, Approval> | undefined, name: string): Approval | undefined {
  const weight = (pattern: string): number =>
    pattern === name ? Infinity : pattern.replaceAll("*", "").length;
  const fitting = Object.entries(rules ?? {}).filter(([pattern]) => matchesPattern(pattern, name));
  return fitting.sort(([a], [b]) => weight(b) - weight(a))[0]?.[1];
}

/** A worker's own rule comes first, but cannot lift a denial in the config. */
export function policyFor(
  name: string,
  rules: { worker?: Record<string, Approval>; config: Record<string, Approval>; tool: Approval },
): Approval {
  const configured = ruleFor(rules.config, name);
  return configured === "deny" ? "deny" : (ruleFor(rules.worker, name) ?? configured ?? rules.tool);
}
