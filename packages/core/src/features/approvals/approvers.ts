/** Who may answer the question about a tool call. */
import { hasOwner, mayDecide } from "../../access/identify.ts";
import { findRule } from "../../access/rules.ts";
import type { Config } from "../../ports/config.ts";
import type { Person, Route } from "../../records/route.ts";
import { either } from "../../support/spelling.ts";

const configuredAt = (config: Config, asked: Route): string[] | undefined =>
  findRule(config, asked, "approvers")?.value;

/** The names under `people` of those who approve calls that are made on this route. */
export const approversOf = (config: Config, asked: Route): string[] => [
  ...new Set(
    configuredAt(config, asked) ??
      Object.entries(config.people).flatMap(([name, { owner }]) => (owner ? name : [])),
  ),
];

/** With neither approvers nor owners in the config, the asker decides, if allowed by name. */
export function mayApprove(config: Config, asked: Route, person: Person): boolean {
  const configured = configuredAt(config, asked);
  if (configured) return configured.some((name) => name === person.listedAs);
  return person.owner || (person.id === asked.person.id && mayDecide(config, person));
}

/** Completes "Only … can answer". */
export function whoMayApprove(config: Config, asked: Route): string {
  const configured = configuredAt(config, asked);
  if (configured) return either(configured) || "an approver";
  return hasOwner(config) ? "an owner" : "the person who asked";
}
