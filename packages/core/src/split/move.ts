/** Moves the message that changed the subject into a conversation of its own, in one commit. */
import { newConversation } from "../conversations/create.ts";
import type { History } from "../conversations/history.ts";
import type { Core } from "../core.ts";
import { notice } from "../delivery/compose.ts";
import { type Change, insert } from "../ports/store.ts";
import { ask } from "../questions/questions.ts";
import { addressOf, placeKey, type Route } from "../records/route.ts";
import type { MessageInput, QuestionData } from "../records/work.ts";
import { openThread } from "../routing/places.ts";
import { bindThread, moveHome, seatAt } from "../routing/seat.ts";
import { oneLine } from "../support/words.ts";

const MARKER = "Continuing in a new thread";

export const requeue = (pivot: MessageInput[], conversationId: string, route: Route): Change[] =>
  pivot.map((input) => insert("queue", { ...input, conversationId, route, from: placeKey(route) }));

type Offer = QuestionData["split"] & { turnId: string; route: Route };

function showMarker(
  core: Core,
  { turnId, route, pivot }: Offer,
  conversationId: string,
  undoes: string | undefined,
): Promise<Change[]> {
  if (!undoes) {
    const slot = { turnId, route, slot: "marker", source: { conversationId } };
    return notice(core, slot, `${MARKER}. /back returns.`);
  }
  const data = { pivot, splitId: undoes };
  const text = `${MARKER}.`;
  return ask(core, { kind: "undo", data, conversationId, turnId, route, text, options: ["Undo"] });
}

export async function split(
  core: Core,
  history: History,
  offer: Offer,
  { withUndo = false } = {},
): Promise<Change[]> {
  const { callId, pivot, turnId, route } = offer;
  const old = history.conversation;
  const name = oneLine(pivot.at(-1)?.text ?? "", 50) || "New thread";
  const thread = await openThread(core, route, name);
  const made = newConversation(core, old.scope, {
    kind: "split",
    origin: { conversationId: old.id, entryId: old.head },
    model: old.model,
    refusedFiles: old.refusedFiles,
    offeredFor: old.offeredFor,
    thread: thread && addressOf(thread.route),
  });
  const seat = await seatAt(core, route);
  const text = "The person moved that message to a new thread. It is answered there, not here.";
  return [
    insert("conversations", made),
    ...history.append(turnId, { kind: "result", callId, text, isError: false }),
    ...history.append(turnId, { kind: "marker", text: MARKER, continuesIn: made.id }),
    history.settle(),
    ...(await showMarker(core, offer, old.id, withUndo ? made.id : undefined)),
    ...(thread
      ? [thread.change, bindThread(thread.route, made.id, [old.id])]
      : [...seat.changes, ...moveHome(seat, made.id)]),
    ...requeue(pivot, made.id, thread?.route ?? route),
  ];
}
