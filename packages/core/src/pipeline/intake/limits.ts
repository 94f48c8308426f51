/** The limits on a message's length and on a person's rate. */
import type { InboundMessage } from "@forkline/sdk";
import type { UserAction } from "../../kernel/command.ts";
import type { Context } from "../../kernel/context.ts";
import type { Decision } from "../../kernel/decision.ts";
import type { Choice } from "../../questions/choices.ts";
import { handlerFor } from "../../questions/questions.ts";
import { formatCount } from "../../support/strings.ts";
import { toDecision } from "./decisions.ts";

/** Counts an event towards its person's rate, and returns its number within the minute. */
export type CountInMinute = () => number;

async function refuseOverRate(
  ctx: Context,
  action: UserAction,
  numberInMinute: CountInMinute,
): Promise<Decision | undefined> {
  const { messagesPerMinute } = ctx.config().limits;
  const over = numberInMinute() - messagesPerMinute;
  if (over <= 0) return undefined;
  // The notice comes once a minute, because answering a flood would be a flood too.
  const say =
    over === 1
      ? `That is more than ${messagesPerMinute} messages in a minute. I skip this one and any more until the minute is over.`
      : undefined;
  return toDecision(ctx, action, "Refused: too many messages in a minute.", { say });
}

export async function refuseOverLimit(
  ctx: Context,
  action: UserAction,
  { message, numberInMinute }: { message: InboundMessage; numberInMinute: CountInMinute },
): Promise<Decision | undefined> {
  const { messageCharacters } = ctx.config().limits;
  if (message.text.length <= messageCharacters) return refuseOverRate(ctx, action, numberInMinute);
  const say = `That is over ${formatCount(messageCharacters)} characters. Please shorten it, or send it in pieces.`;
  return toDecision(ctx, action, "Refused: it is too long.", { say });
}

/** Each answer to a question that stays open is a message to the model, and so counts as one. */
export async function refuseChoiceOverRate(
  ctx: Context,
  action: UserAction,
  choice: Choice | undefined,
  numberInMinute: CountInMinute,
): Promise<Decision | undefined> {
  const isMessage = choice && handlerFor(ctx, choice.question.kind)?.staysOpen;
  return isMessage ? refuseOverRate(ctx, action, numberInMinute) : undefined;
}
