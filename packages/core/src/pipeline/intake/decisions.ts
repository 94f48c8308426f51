/** The decisions that several steps of intake come to. */
import { findRule } from "../../access/rules.ts";
import { replyModeAt } from "../../channels/places.ts";
import { changesOf } from "../../delivery/compose.ts";
import type { Outcome, UserAction } from "../../kernel/command.ts";
import type { Context } from "../../kernel/context.ts";
import type { Decision } from "../../kernel/decision.ts";
import type { InboxItem } from "../../records/inputs.ts";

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
): Promise<Decision> => ({
  explanation,
  route: action.route,
  changes: await changesOf(ctx, action, outcome),
});

/** What an inbox row keeps of its decision. The event itself is dropped. */
export async function handledFields(
  ctx: Context,
  { explanation: outcome, conversationId, route }: Decision,
): Promise<Partial<InboxItem>> {
  const plan = route && {
    place: route.place,
    mode: route.mode,
    modeSource: (await replyModeAt(ctx, route)).source,
    assistant: route.assistant,
    assistantSource: findRule(ctx.config(), route, "assistant")?.path,
  };
  return { state: "done", event: undefined, outcome, conversationId, plan };
}
