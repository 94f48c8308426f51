/** The first steps for anything that arrives: who sent it, and may they? */
import type { ButtonPress, InboundMessage } from "@forkline/sdk";
import { identify } from "../../access/identify.ts";
import type { MessageRate } from "../../access/message-rate.ts";
import { rememberPlace, routeFor } from "../../channels/places.ts";
import type { Context, DecisionContext } from "../../kernel/context.ts";
import type { UserAction } from "../../kernel/feature.ts";
import { answerQuestion, pressedChoice } from "../../questions/choices.ts";
import type { InboundEvent, InboxItem } from "../../records/inputs.ts";
import { messageKey, placeKey } from "../../records/route.ts";
import type { Decision } from "../../routing/admit.ts";
import { digest } from "../../support/ids.ts";
import { oneLine } from "../../support/strings.ts";
import { DAY } from "../../support/time.ts";
import { APOLOGY, ignored, toDecision } from "./decisions.ts";
import { originOf } from "./event.ts";
import { decideMessage } from "./message.ts";
import { decideStranger } from "./strangers.ts";

async function actionOf(
  ctx: Context,
  { id, channel, accountId }: InboxItem,
  event: InboundEvent,
): Promise<{ action: UserAction; isAllowed: boolean }> {
  const { place, sender } = originOf(event);
  const address = { channel, accountId, place };
  const known = sender.isBot ? undefined : await identify(ctx, address, sender);
  const identity = `${channel}:${sender.id}`;
  const name = oneLine(sender.name, 40);
  const person = known ?? { id: identity, identity, name, owner: false, named: false };
  const asked = { ...address, person };
  const isVisible = event.kind === "message" && !event.message.invisible;
  const messageId = isVisible ? event.message.id : undefined;
  const route = await routeFor(ctx, asked, messageId);
  return { action: { id: digest(id), asked, messageId, route }, isAllowed: known !== undefined };
}

async function decidePress(
  ctx: DecisionContext,
  action: UserAction,
  press: ButtonPress,
): Promise<Decision> {
  const repliesTo = await ctx.store.get("links", messageKey(action.asked, press.messageId));
  const choice = await pressedChoice(ctx, action.asked, press.value);
  const outcome = await answerQuestion(ctx, choice, { ...action, repliesTo });
  return toDecision(ctx, action, "A button was pressed.", outcome);
}

async function decideNotAllowed(
  ctx: DecisionContext,
  action: UserAction,
  message: InboundMessage,
  numberInMinute: () => number,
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

export async function decide(
  ctx: DecisionContext,
  rate: MessageRate,
  item: InboxItem,
): Promise<Decision> {
  const { event } = item;
  if (!event || item.at < ctx.now() - DAY) return ignored("It is more than a day old.");
  const { action, isAllowed } = await actionOf(ctx, item, event);
  if (event.kind === "press") {
    if (!isAllowed) return ignored("The presser is not allowed here.");
    return decidePress(ctx, action, event.press);
  }
  const numberInMinute = (): number => rate.count(action.asked.person.id, item);
  if (!isAllowed) return decideNotAllowed(ctx, action, event.message, numberInMinute);
  if (!item.blanked) return decideMessage(ctx, action, event.message, item.at, numberInMinute);
  const isDirect = action.asked.place.chatType === "direct";
  const say = isDirect ? "You have only just been let in. Please send that again." : undefined;
  return toDecision(ctx, action, "The sender was still a stranger when it came.", { say });
}

/** For an event whose handling fails again and again: its chat must go on, and the person must know. */
export async function apologise(ctx: Context, item: InboxItem): Promise<Decision> {
  const explanation = "Handling it failed; the log has the reason.";
  try {
    const found = item.event && (await actionOf(ctx, item, item.event));
    if (!found?.isAllowed) return ignored(explanation);
    return await toDecision(ctx, found.action, explanation, { say: APOLOGY });
  } catch {
    return ignored(explanation);
  }
}
