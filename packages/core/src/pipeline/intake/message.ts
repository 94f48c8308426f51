/** What an allowed person's message is: a choice, a command, talk among others, or a prompt. */
import type { InboundMessage } from "@forkline/sdk";
import type { UserAction } from "../../kernel/command.ts";
import type { Context, DecisionContext } from "../../kernel/context.ts";
import type { Decision } from "../../kernel/decision.ts";
import { answerQuestion, typedChoice } from "../../questions/choices.ts";
import type { PersonAt } from "../../records/route.ts";
import { addressingOf, continuedInputOf } from "./addressing.ts";
import { runWithFiles } from "./command-files.ts";
import { commandIn, parseCommand } from "./commands.ts";
import { ignored, toDecision } from "./decisions.ts";
import { type CountInMinute, refuseChoiceOverRate, refuseOverLimit } from "./limits.ts";
import { overhear } from "./overheard.ts";
import { decidePrompt } from "./prompt.ts";
import { type References, referencesOf } from "./references.ts";
import { rememberMessage } from "./remember.ts";

interface Received {
  message: InboundMessage;
  references: References;
  at: number;
  numberInMinute: CountInMinute;
}

async function classify(
  ctx: DecisionContext,
  action: UserAction,
  received: Received,
): Promise<Decision> {
  const { message, references, at } = received;
  if (message.unreadable) {
    const notice = { say: message.unreadable };
    const refusal = await refuseOverLimit(ctx, action, received);
    return refusal ?? toDecision(ctx, action, "The channel could not read it.", notice);
  }
  if (parseCommand(message.text)?.foreign) return ignored("It is a command for another bot.");
  // A label is no choice if it comes with a file, or replies to a message that is not known.
  const isBare = !message.attachments?.length && !(message.replyTo && !references.repliesTo);
  const choice = isBare ? await typedChoice(ctx, action, message.text) : undefined;
  if (choice) {
    const refusal = await refuseChoiceOverRate(ctx, action, choice, received.numberInMinute);
    if (refusal) return refusal;
    const outcome = await answerQuestion(ctx, choice, action);
    return toDecision(ctx, action, "It answers a question.", outcome);
  }

  const found = commandIn(ctx, message.text);
  const continues = found ? undefined : await continuedInputOf(ctx, action.asked, at);
  const isNativeCommand = found && message.nativeCommand;
  const addressing = addressingOf(ctx, action.asked, message, references, continues);
  if (!isNativeCommand && !addressing) return overhear(ctx, action, message, references);
  const refusal = found?.command.interrupts
    ? undefined
    : await refuseOverLimit(ctx, action, received);
  if (refusal) return refusal;
  if (!found) return decidePrompt(ctx, action, message, references, at, addressing);

  const outcome = await runWithFiles(ctx, action, found, message, references);
  return toDecision(ctx, action, `Ran /${found.command.name}.`, outcome);
}

export const applyReadHooks = (
  ctx: Context,
  at: PersonAt,
  reported: InboundMessage,
): InboundMessage =>
  ctx.features.reduce((read, feature) => feature.readMessage?.(ctx, at, read) ?? read, reported);

export async function decideMessage(
  ctx: DecisionContext,
  bare: UserAction,
  reported: InboundMessage,
  at: number,
  numberInMinute: CountInMinute,
): Promise<Decision> {
  const message = applyReadHooks(ctx, bare.asked, reported);
  const references = await referencesOf(ctx, bare.asked, message);
  const { repliesTo, root } = references;
  const action = { ...bare, repliesTo, root, wantsThread: message.wantsThread };
  const decision = await classify(ctx, action, { message, references, at, numberInMinute });
  const remembered = await rememberMessage(ctx, action, message, at);
  return { ...decision, changes: [...references.changes, ...remembered, ...decision.changes] };
}
