/** Decisions that a caller outside the loops asks for, such as the operator or a program. */
import { FAIL_FAST } from "../kernel/commit.ts";
import type { Commit, DecisionContext, Runtime } from "../kernel/context.ts";
import { decideAndWait } from "../kernel/effects.ts";
import type { Change } from "../kernel/events.ts";
import { Conflict } from "../ports/store.ts";
import { newId } from "../support/ids.ts";

/** Decides again after each conflict. Returns false if the decision came to no changes. */
export async function decideAndCommit(
  runtime: Runtime,
  decide: (ctx: DecisionContext) => Promise<Change[]>,
): Promise<boolean> {
  const waiterId = newId();
  const commit: Commit = (changes, options) =>
    runtime.commit(changes, { ...options, ...FAIL_FAST });
  for (let hasChanges = false; ; ) {
    const changes = await decideAndWait({ ...runtime, commit }, waiterId, async (ctx) => {
      const decided = await decide(ctx);
      hasChanges = decided.length > 0;
      return decided;
    });
    try {
      await commit(changes);
      return hasChanges;
    } catch (error) {
      if (!(error instanceof Conflict)) throw error;
    }
  }
}
