/** The first steps for anything that arrives: who sent it, and may they? */
import type { ButtonPress, InboundMessage, MessageId } from "@forkline/sdk";
import { identify } from "../../access/identify.ts";
import type { MessageRate } from "../../access/message-rate.ts";
import { messageAfterMove } from "../../channels/moved-chats.ts";
import { rememberPlace, routeFor } from "../../channels/places.ts";
import { decideLateFailure } from "../../delivery/late-failure.ts";
import type { UserAction } from "../../kernel/command.ts";
import type { Context, DecisionContext } from "../../kernel/context.ts";
import type { Decision } from "../../kernel/decision.ts";
import { findHandler } from "../../kernel/feature.ts";
import { answerQuestion, pressedChoice } from "../../questions/choices.ts";
import type { InboundEvent, InboxItem } from "../../records/inputs.ts";
import { type Address, messageKey, placeKey } from "../../records/route.ts";
import { withAnsweringAssistant } from "../../routing/answering-assistant.ts";
import { oneLine } from "../../support/strings.ts";
import { DAY } from "../../support/time.ts";
import { APOLOGY, ignored, toDecision } from "./decisions.ts";
import { dispatchEdit } from "./edit.ts";
import { actionIdOf, deletionId, originOf } from "./event.ts";
import { type CountInMinute, refuseChoiceOverRate } from "./limits.ts";
import { decideMessage } from "./message.ts";
import { decideStranger } from "./strangers.ts";

/** A message, a press or a reaction. The last two have the `messageId` that they are on. */
type Origin = Pick<InboundMessage, "place" | "sender" | "chatTitle" | "replyTo" | "threadRoot"> & {
  messageId?: MessageId;
};

export async function actionOf(
  ctx: Context,
  { id, channel, accountId }: Pick<InboxItem, "id" | "channel" | "accountId">,
  origin: Origin,
  messageId?: MessageId,
): Promise<{ action: UserAction; isAllowed: boolean }> {
  const { place, sender, chatTitle, replyTo, threadRoot } = origin;
  const address = { channel, accountId, place };
  const known = sender.isBot ? undefined : await identify(ctx, address, sender);
  const identity = `${channel}:${sender.id}`;
  const name = oneLine(sender.name, 40);
  const person = known ?? { id: identity, identity, name, owner: false, named: false };
  const at = { ...address, person, chatTitle: chatTitle ? oneLine(chatTitle) : undefined };
  const pointsAt = { repliesTo: origin.messageId ?? replyTo?.messageId, root: threadRoot };
  const asked = await withAnsweringAssistant(ctx, at, pointsAt);
  const route = await routeFor(ctx, asked, messageId);
  return {
    action: { id: actionIdOf({ id }), asked, messageId, route },
    isAllowed: known !== undefined,
  };
}

async function decidePress(
  ctx: DecisionContext,
  action: UserAction,
  press: ButtonPress,
  numberInMinute: CountInMinute,
): Promise<Decision> {
  const repliesTo = await ctx.store.get("links", messageKey(action.asked, press.messageId));
  const choice = await pressedChoice(ctx, action.asked, press.value);
  const refusal = await refuseChoiceOverRate(ctx, action, choice, numberInMinute);
  if (refusal) return refusal;
  const outcome = await answerQuestion(ctx, choice, { ...action, repliesTo });
  return toDecision(ctx, action, "A button was pressed.", outcome);
}

async function decideNotAllowed(
  ctx: DecisionContext,
  action: UserAction,
  message: InboundMessage,
  numberInMinute: CountInMinute,
): Promise<Decision> {
  const { asked, messageId: cursor } = action;
  const decision = message.sender.isBot
    ? ignored("The sender is a bot.")
    : await decideStranger(ctx, action, message.text, numberInMinute);
  // The cursor moves on, so that catching up does not read this message again.
  const known = cursor && (await ctx.store.get("places", placeKey(asked)));
  const moved = known ? [rememberPlace(ctx, asked, { cursor, at: known.at })] : [];
  return { ...decision, changes: [...decision.changes, ...moved] };
}

/** A deletion can overtake its message, or come while the message waits for a download. */
const wasDeleted = async ({ store }: Context, at: Address, id: MessageId): Promise<boolean> =>
  (await store.get("inbox", messageKey(at, deletionId(id)))) !== undefined;

async function decideNewMessage(
  ctx: DecisionContext,
  rate: MessageRate,
  item: InboxItem,
  message: InboundMessage,
): Promise<Decision> {
  const { action, isAllowed } = await actionOf(
    ctx,
    item,
    message,
    message.invisible ? undefined : message.id,
  );
  const numberInMinute = (): number => rate.count(action.asked.person.id, item);
  if (!isAllowed) return decideNotAllowed(ctx, action, message, numberInMinute);
  if (await wasDeleted(ctx, action.asked, message.id)) return ignored("It has been deleted.");
  if (!item.blanked) return decideMessage(ctx, action, message, item.at, numberInMinute);
  const isDirect = action.asked.place.chatType === "direct";
  const say = isDirect ? "You have only just been let in. Please send that again." : undefined;
  return toDecision(ctx, action, "The sender was still a stranger when it came.", { say });
}

/** Returns undefined for an event that no feature handles. */
async function decideEvent(
  ctx: DecisionContext,
  rate: MessageRate,
  item: InboxItem,
  event: InboundEvent,
): Promise<Decision | undefined> {
  const account = { channel: item.channel, accountId: item.accountId };
  switch (event.kind) {
    case "message":
      return decideNewMessage(ctx, rate, item, await messageAfterMove(ctx, account, event.message));
    case "press": {
      const { action, isAllowed } = await actionOf(ctx, item, event.press);
      return isAllowed
        ? decidePress(ctx, action, event.press, () => rate.count(action.asked.person.id, item))
        : ignored("The presser is not allowed here.");
    }
    case "edit": {
      const { message } = event.edit;
      const { action, isAllowed } = await actionOf(ctx, item, message, message.id);
      if (!isAllowed || item.blanked) return ignored("The editor is not allowed here.");
      if (await wasDeleted(ctx, action.asked, message.id)) return ignored("It has been deleted.");
      const numberInMinute = (): number => rate.count(action.asked.person.id, item);
      return dispatchEdit(ctx, action, item, event.edit, numberInMinute);
    }
    case "reaction": {
      const { action, isAllowed } = await actionOf(ctx, item, event.reaction);
      if (!isAllowed) return ignored("The person who reacted is not allowed here.");
      return findHandler(ctx, (feature) => feature.onReaction)?.(ctx, event.reaction, action);
    }
    case "deletion":
      return findHandler(ctx, (feature) => feature.onDeletion)?.(ctx, event.deletion, account);
    case "failure":
      return decideLateFailure(ctx, account, event.failure);
    case "move":
      return findHandler(ctx, (feature) => feature.onChatMove)?.(ctx, event.move, account);
  }
}

function tooOld(ctx: Context, item: InboxItem): Decision {
  const fields = { message: item.id, writtenAt: new Date(item.at), now: new Date(ctx.now()) };
  ctx.log.warn(
    fields,
    "Dropped a message that is over a day old. If it is new, this machine's clock is wrong",
  );
  return ignored("It is more than a day old.");
}

export async function decide(
  ctx: DecisionContext,
  rate: MessageRate,
  item: InboxItem,
): Promise<Decision> {
  const { event } = item;
  // Nobody expects an answer after a day. What the platform itself did still has to be followed.
  const isStale = item.at < ctx.now() - DAY && event && originOf(event).sender;
  if (!event || isStale) return tooOld(ctx, item);
  return (await decideEvent(ctx, rate, item, event)) ?? ignored("No feature handles such events.");
}

/** For an event whose handling fails again and again: its chat must go on, and the person must know. */
export async function apologise(ctx: Context, item: InboxItem): Promise<Decision> {
  const explanation = "Handling it failed; the log has the reason.";
  try {
    const { event } = item;
    const messageId =
      event?.kind === "message" && !event.message.invisible ? event.message.id : undefined;
    const { place, sender } = event && event.kind !== "reaction" ? originOf(event) : {};
    const found = place && sender && (await actionOf(ctx, item, { place, sender }, messageId));
    if (!found?.isAllowed) return ignored(explanation);
    return await toDecision(ctx, found.action, explanation, { say: APOLOGY });
  } catch {
    return ignored(explanation);
  }
}
