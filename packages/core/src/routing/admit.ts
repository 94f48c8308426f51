/** Finds the conversation for a message, and puts it in that conversation's queue. */
import type { Core } from "../core.ts";
import { notice } from "../delivery/compose.ts";
import { gather } from "../feature.ts";
import { type Resumption, resumeByReply, tellExpired } from "../forks/resume.ts";
import { type Change, insert, update } from "../ports/store.ts";
import { chatKey } from "../records/route.ts";
import type { Arrival, MessageInput } from "../records/work.ts";
import { currentAt, seatAt } from "./seat.ts";

export interface Decision {
  /** Why the message went where it did. */
  outcome: string;
  conversationId?: string;
  changes: Change[];
}

async function chooseConversation(core: Core, arrival: Arrival): Promise<Resumption> {
  const resumed = await resumeByReply(core, arrival);
  if (resumed && resumed !== "expired") return resumed;
  const { route, from, openedThread } = arrival;
  const seat = await seatAt(core, route, { fromChat: from === chatKey(route), openedThread });
  const home = seat.changes.length > 0 ? "a new conversation" : "the place's conversation";
  return {
    conversationId: currentAt(seat).id,
    outcome: `Went to ${seat.fork ? "the fork that is open here" : home}.`,
    changes: [...(resumed ? await tellExpired(core, arrival) : []), ...seat.changes],
  };
}

export async function admit(core: Core, arrival: Arrival): Promise<Decision> {
  const { conversationId, outcome, changes, knowsQuote } = await chooseConversation(core, arrival);
  const limit = core.config().limits.queueLength;
  if ((await core.store.find("queue", { conversationId }, { limit })).length >= limit) {
    const text = `${limit} messages are already waiting here. Send this one again once they are answered.`;
    return {
      outcome: "Refused: the conversation's queue is full.",
      changes: await notice(core, { turnId: arrival.id, route: arrival.route }, text),
    };
  }
  const quote = knowsQuote ? undefined : arrival.quote;
  const input: MessageInput = { ...arrival, quote, conversationId };
  return {
    conversationId,
    outcome,
    changes: [
      ...changes,
      insert("queue", input),
      ...(input.linkId ? [update("links", input.linkId, { conversationId })] : []),
      ...(await gather(core, (feature) => feature.onMessage?.(core, input))),
    ],
  };
}
