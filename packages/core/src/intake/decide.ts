/** The first steps for anything that arrives: who sent it, and may they? */
import type { ButtonPress, InboundMessage } from "@forkline/sdk";
import { identify } from "../access/identify.ts";
import { redeemLinkCode } from "../access/link.ts";
import type { MessageRate } from "../access/message-rate.ts";
import { offerPairing } from "../access/pairing.ts";
import { policyAt } from "../access/rules.ts";
import { parseCommand } from "../commands/parse.ts";
import type { Core } from "../core.ts";
import type { Act } from "../feature.ts";
import { answer, pressedChoice } from "../questions/answers.ts";
import { type Address, messageKey, type Person, placeKey } from "../records/route.ts";
import type { InboxItem } from "../records/work.ts";
import type { Decision } from "../routing/admit.ts";
import { rememberPlace } from "../routing/places.ts";
import { digest } from "../support/ids.ts";
import { DAY } from "../support/time.ts";
import { oneLine } from "../support/words.ts";
import { routeFor } from "../threading/route.ts";
import { decideMessage } from "./message.ts";
import { carryOut, ignored } from "./outcomes.ts";

/** Bounds both what a stranger can make the assistant send, and their guesses at a link code. */
const STRANGERS_MESSAGES_A_MINUTE = 5;

type Event = InboundMessage | ButtonPress;

const eventOf = ({ event }: InboxItem): Event | undefined =>
  event && ("message" in event ? event.message : event.press);

async function actOf(core: Core, item: InboxItem, event: Event, known?: Person): Promise<Act> {
  const asked = { channel: item.channel, accountId: item.accountId, place: event.place };
  const identity = `${item.channel}:${event.sender.id}`;
  const person = known ?? {
    id: identity,
    identity,
    name: oneLine(event.sender.name, 40),
    owner: false,
    named: false,
  };
  const messageId = "text" in event && !event.invisible ? event.id : undefined;
  return {
    id: digest(item.id),
    asked,
    messageId,
    route: await routeFor(core, asked, person, messageId),
  };
}

async function meetStranger(
  core: Core,
  act: Act,
  text: string,
  count: () => number,
): Promise<Decision> {
  const policy = policyAt(core.config(), act.asked);
  const refusal = `The sender is not allowed here, and the policy is ${policy}.`;
  if (policy === "disabled" || act.asked.place.chatType !== "direct") return ignored(refusal);
  if (count() > STRANGERS_MESSAGES_A_MINUTE) return ignored("The sender is a stranger who floods.");
  const command = parseCommand(text);
  if (command?.name === "link" && command.argument) {
    return carryOut(
      core,
      act,
      "Took it as a link code.",
      await redeemLinkCode(core, act, command.argument),
    );
  }
  if (policy !== "pairing") return ignored(refusal);
  const { id: identity, name } = act.route.person;
  const offer = await offerPairing(core, act.asked, { identity, name });
  return offer
    ? carryOut(core, act, "The sender is a stranger, and was given a pairing code.", offer)
    : ignored("The sender is a stranger, and too many pairing codes are waiting.");
}

async function decidePress(core: Core, act: Act, press: ButtonPress): Promise<Decision> {
  const repliesTo = await core.store.get("links", messageKey(act.asked, press.messageId));
  const choice = await pressedChoice(core, act.asked, press.value);
  return carryOut(
    core,
    act,
    "A button was pressed.",
    await answer(core, choice, { ...act, repliesTo }),
  );
}

export async function decide(core: Core, rate: MessageRate, item: InboxItem): Promise<Decision> {
  const event = eventOf(item);
  if (!event || item.at < core.clock.now() - DAY) return ignored("It is more than a day old.");
  const asked: Address = { channel: item.channel, accountId: item.accountId, place: event.place };
  const person = event.sender.isBot ? undefined : await identify(core, asked, event.sender);
  const act = await actOf(core, item, event, person);
  if (!("text" in event)) {
    return person ? decidePress(core, act, event) : ignored("The presser is not allowed here.");
  }
  const count = (): number => rate.count(act.route.person.id, item);
  if (person) return decideMessage(core, act, event, { at: item.at, count });

  const decision = event.sender.isBot
    ? ignored("The sender is a bot.")
    : await meetStranger(core, act, event.text, count);
  // In a place that is caught up on, strangers' messages need not be read a second time.
  const known = act.messageId && (await core.store.get("places", placeKey(asked)));
  const cursor = known ? [rememberPlace(core, asked, { cursor: act.messageId, at: known.at })] : [];
  return { ...decision, changes: [...decision.changes, ...cursor] };
}

export const APOLOGY =
  "Something went wrong with that message, and nothing was changed. Please send it again.";

/** For a message whose handling fails again and again: its chat must go on, and the person must know. */
export async function apologise(core: Core, item: InboxItem): Promise<Decision> {
  const outcome = "Handling it failed; the log has the reason.";
  try {
    const event = eventOf(item);
    const person = event && (await identify(core, { ...item, place: event.place }, event.sender));
    if (!person) return ignored(outcome);
    return await carryOut(core, await actOf(core, item, event, person), outcome, { say: APOLOGY });
  } catch {
    return ignored(outcome);
  }
}
