/** Messages from people who are not allowed in. Their words are never written to the store. */
import type { InboundMessage } from "@forkline/sdk";
import { chatAllowList } from "../../access/allow-lists.ts";
import { policyAt } from "../../access/rules.ts";
import type { UserAction } from "../../kernel/command.ts";
import type { Context, DecisionContext } from "../../kernel/context.ts";
import type { Decision } from "../../kernel/decision.ts";
import { commandIn } from "./commands.ts";
import { ignored, toDecision } from "./decisions.ts";

/** Bounds both what a stranger can make the assistant send, and their guesses at a code. */
const MESSAGES_A_MINUTE = 5;

/** Keeps what is needed to answer a stranger: where, who, and a command with a one-time code. */
export function blankMessage(ctx: Context, message: InboundMessage): InboundMessage {
  const { id, place, sender, sentAt, invisible } = message;
  const found = commandIn(ctx, message.text);
  const code = found?.command.runForStranger && /^\S{1,16}/.exec(found.argument)?.[0];
  const text = code ? `/${found.command.name} ${code}` : "";
  return { id, place, sender, sentAt, invisible, text };
}

export async function decideStranger(
  ctx: DecisionContext,
  action: UserAction,
  text: string,
  numberInMinute: () => number,
): Promise<Decision> {
  if (chatAllowList(ctx.config(), action.asked)) {
    return ignored("The sender is a stranger, or is not in this chat's allowFrom.");
  }
  const policy = policyAt(ctx.config(), action.asked);
  const refusal = ignored(`The sender is not allowed here, and the policy is ${policy}.`);
  if (policy === "disabled" || action.asked.place.chatType !== "direct") return refusal;
  if (numberInMinute() > MESSAGES_A_MINUTE) return ignored("The sender is a stranger who floods.");

  const { command, argument } = commandIn(ctx, text) ?? {};
  if (command?.runForStranger && argument) {
    const outcome = await command.runForStranger(ctx, action, argument);
    return toDecision(ctx, action, `Took it as a ${command.name} code.`, outcome);
  }
  for (const feature of ctx.features) {
    const greeting = await feature.greetStranger?.(ctx, action);
    if (greeting) return toDecision(ctx, action, greeting.explanation, greeting);
  }
  return refusal;
}
