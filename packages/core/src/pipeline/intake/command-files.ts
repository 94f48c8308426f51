/** Runs a command, and sees to it that the files that came with it are not dropped in silence. */
import type { InboundMessage } from "@forkline/sdk";
import { commandHints } from "../../channels/accounts.ts";
import { notice } from "../../delivery/compose.ts";
import { recordReadings } from "../../delivery/hosted-message.ts";
import type { Command, Outcome, UserAction } from "../../kernel/command.ts";
import type { DecisionContext } from "../../kernel/context.ts";
import type { PromptContext } from "../../kernel/decision.ts";
import type { Change } from "../../kernel/events.ts";
import { enqueue } from "../../kernel/work.ts";
import { withTranscript } from "../../records/inputs.ts";
import { messageKey, placeKey } from "../../records/route.ts";
import { newId } from "../../support/ids.ts";
import { oneLine } from "../../support/strings.ts";
import { promptContextOf } from "./prompt-context.ts";
import type { References } from "./references.ts";

function asPrompt(
  ctx: DecisionContext,
  { conversationId, route, text = "" }: NonNullable<Outcome["movesTo"]>,
  { changes, transcript, ...context }: PromptContext,
): Change[] {
  if (context.files.length === 0 && !transcript) return changes;
  return [
    ...changes,
    ...enqueue({
      kind: "message",
      id: newId(),
      conversationId,
      route,
      at: ctx.now(),
      from: placeKey(route),
      text: withTranscript(text, transcript),
      ...(transcript && { spoken: true, transcript }),
      ...context,
    }),
  ];
}

async function tellUnused(
  ctx: DecisionContext,
  action: UserAction,
  { name }: Command,
  { attachments = [] }: InboundMessage,
): Promise<Change[]> {
  const reason = `came with ${commandHints(ctx, action.asked)(name)}, which did not use it. Send it in a message of its own.`;
  const told = attachments.map((file) => `I left out “${oneLine(file.name)}”: it ${reason}`);
  const results = attachments.map(() => ({ kind: "refused", reason }) as const);
  const slot = { turnId: action.id, route: action.route, slot: "files" };
  return [...recordReadings(ctx, action, results), ...(await notice(ctx, slot, told.join("\n")))];
}

export async function runWithFiles(
  ctx: DecisionContext,
  action: UserAction,
  { command, argument }: { command: Command; argument: string },
  message: InboundMessage,
  references: References,
): Promise<Outcome> {
  let hasRead = false;
  const promptContext = async (route = action.route): Promise<PromptContext> => {
    hasRead = true;
    return {
      ...(await promptContextOf(ctx, { ...action, route }, message, references)),
      commandLinkId: messageKey(action.asked, message.id),
    };
  };
  const outcome = await command.run(ctx, { ...action, promptContext }, argument);
  if (hasRead || !message.attachments?.length) return outcome;
  const { movesTo, changes = [] } = outcome;
  const forFiles = movesTo
    ? asPrompt(ctx, movesTo, await promptContext(movesTo.route))
    : await tellUnused(ctx, action, command, message);
  return { ...outcome, changes: [...changes, ...forFiles] };
}
