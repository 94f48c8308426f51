/** The decisions that several steps of intake come to. */
import { changesOf } from "../../delivery/compose.ts";
import type { Decision, Outcome, UserAction } from "../../kernel/command.ts";
import type { Context } from "../../kernel/context.ts";

export const APOLOGY =
  "Something went wrong with that message, and nothing was changed. Please send it again.";

export const ignored = (reason: string): Decision => ({
  explanation: `Ignored. ${reason}`,
  changes: [],
});

export const toDecision = async (
  ctx: Context,
  action: UserAction,
  explanation: string,
  outcome: Outcome,
): Promise<Decision> => ({ explanation, changes: await changesOf(ctx, action, outcome) });
