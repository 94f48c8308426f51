import type { Core } from "../core.ts";
import { notice } from "../delivery/compose.ts";
import type { Act, Outcome } from "../feature.ts";
import type { Decision } from "../routing/admit.ts";

export const ignored = (reason: string): Decision => ({
  outcome: `Ignored. ${reason}`,
  changes: [],
});

/** Joins an outcome's changes and its notice. */
export async function carryOut(
  core: Core,
  { id, route }: Pick<Act, "id" | "route">,
  outcome: string,
  { say, changes = [] }: Outcome,
): Promise<Decision> {
  const said = say ? await notice(core, { turnId: id, route, slot: "outcome" }, say) : [];
  return { outcome, changes: [...changes, ...said] };
}
