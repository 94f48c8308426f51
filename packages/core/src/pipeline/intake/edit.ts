/** Hands an edit to its feature, along with the steps of intake that it may need. */
import type { InboundMessage, MessageEdit } from "@forkline/sdk";
import type { UserAction } from "../../kernel/command.ts";
import type { DecisionContext } from "../../kernel/context.ts";
import type { Decision } from "../../kernel/decision.ts";
import { findHandler } from "../../kernel/feature.ts";
import { put } from "../../ports/changes.ts";
import type { InboxItem } from "../../records/inputs.ts";
import { addressingOf } from "./addressing.ts";
import { commandIn, parseCommand } from "./commands.ts";
import { handledFields } from "./decisions.ts";
import { inboxItem } from "./event.ts";
import { refuseOverLimit } from "./limits.ts";
import { applyReadHooks } from "./message.ts";
import { overhear } from "./overheard.ts";
import { decidePrompt } from "./prompt.ts";
import { referencesOf } from "./references.ts";
import { linkMessage } from "./remember.ts";

/** Unlike a new message, an edited one is never a command or a choice, and moves no cursor. */
async function takeAsMessage(
  ctx: DecisionContext,
  bare: UserAction,
  message: InboundMessage,
  { at, numberInMinute, staleLine }: { at: number; numberInMinute(): number; staleLine?: string },
): Promise<Decision> {
  const { asked } = bare;
  const found = await referencesOf(ctx, asked, message);
  const own = inboxItem(asked, { kind: "message", message }, at);
  const place = found.place && {
    ...found.place,
    overheard: found.place.overheard?.filter((line) => line !== staleLine),
    overheardFiles: found.place.overheardFiles?.filter((linkId) => linkId !== own.id),
  };
  const references = { ...found, place };
  const { repliesTo, root } = references;
  const action = { ...bare, repliesTo, root, wantsThread: message.wantsThread };
  const addressing = addressingOf(ctx, asked, message, references);
  const decision = addressing
    ? ((await refuseOverLimit(ctx, action, { message, numberInMinute })) ??
      (await decidePrompt(ctx, action, message, references, own.at, addressing)))
    : overhear(ctx, action, message, references);
  return {
    ...decision,
    changes: [
      // The message itself may still come, and is then a copy of one that has been handled.
      put("inbox", { ...own, ...(await handledFields(ctx, decision)) }),
      ...references.changes,
      ...linkMessage(ctx, asked, message, message.id, own.at),
      ...decision.changes,
    ],
  };
}

/** Returns undefined if no feature handles edits. */
export async function dispatchEdit(
  ctx: DecisionContext,
  action: UserAction,
  { at }: InboxItem,
  reported: MessageEdit,
  numberInMinute: () => number,
): Promise<Decision | undefined> {
  const message = applyReadHooks(ctx, action.asked, reported.message);
  const onEdit = findHandler(ctx, (feature) => feature.onEdit);
  return onEdit?.(
    ctx,
    { ...reported, message },
    {
      ...action,
      isCommand: Boolean(commandIn(ctx, message.text) || parseCommand(message.text)?.foreign),
      async isAddressed() {
        const references = await referencesOf(ctx, action.asked, message);
        const addressing = addressingOf(ctx, action.asked, message, references);
        return addressing !== undefined && !addressing.unaddressed;
      },
      refuseOverLimit: () => refuseOverLimit(ctx, action, { message, numberInMinute }),
      takeAsMessage: (staleLine) =>
        takeAsMessage(ctx, action, message, { at, numberInMinute, staleLine }),
    },
  );
}
