/** Moves the message that changed the subject into a conversation of its own, in one commit. */
import { conversationById, newConversation, titleOf } from "../conversations/create.ts";
import type { History } from "../conversations/history.ts";
import type { Core } from "../core.ts";
import { notice } from "../delivery/compose.ts";
import type { AnswerHandler } from "../feature.ts";
import { type Change, insert, remove } from "../ports/store.ts";
import { ask, close } from "../questions/questions.ts";
import { addressOf, placeKey, type Route } from "../records/route.ts";
import type { MessageInput, QuestionData } from "../records/work.ts";
import { openThread } from "../routing/places.ts";
import { bindThread, moveHome, seatAt } from "../routing/seat.ts";
import { oneLine } from "../support/words.ts";
import { recordAnswer } from "./gate.ts";

const MARKER = "Continuing in a new thread";

const requeue = (pivot: MessageInput[], conversationId: string, route: Route): Change[] =>
  pivot.map((input) => insert("queue", { ...input, conversationId, route, from: placeKey(route) }));

export async function split(
  core: Core,
  history: History,
  offer: QuestionData["split"] & { turnId: string; route: Route },
  { withUndo = false } = {},
): Promise<Change[]> {
  const { callId, pivot, turnId, route } = offer;
  const old = history.conversation;
  const thread = await openThread(
    core,
    route,
    oneLine(pivot.at(-1)?.text ?? "", 50) || "New thread",
  );
  const made = newConversation(core, old.scope, {
    kind: "split",
    origin: { conversationId: old.id, entryId: old.head },
    model: old.model,
    offeredFor: old.offeredFor,
    thread: thread && addressOf(thread.route),
  });
  const seat = await seatAt(core, route);
  const text = "The person moved that message to a new thread. It is answered there, not here.";
  const conversationId = old.id;
  const told = withUndo
    ? await ask(core, {
        kind: "undo",
        data: { pivot, splitId: made.id },
        conversationId,
        turnId,
        route,
        text: `${MARKER}.`,
        options: ["Undo"],
      })
    : await notice(
        core,
        { turnId, route, slot: "marker", source: { conversationId } },
        `${MARKER}. /back returns.`,
      );
  return [
    insert("conversations", made),
    ...history.append(turnId, { kind: "result", callId, text, isError: false }),
    ...history.append(turnId, { kind: "marker", text: MARKER, continuesIn: made.id }),
    history.settle(),
    ...told,
    ...(thread
      ? [thread.change, bindThread(thread.route, made.id, [old.id])]
      : [...seat.changes, ...moveHome(seat, made.id)]),
    ...requeue(pivot, made.id, thread?.route ?? route),
  ];
}

export const undoSplit: AnswerHandler<"undo"> = async (core, question, option) => {
  const { conversationId, route, data } = question;
  const seat = await seatAt(core, route);
  const old = await conversationById(core, conversationId);
  core.stopTurn(data.splitId);
  const pivot = data.pivot.map((input) => ({
    ...input,
    notes: ["The person undid the move. Answer this here."],
  }));
  return {
    changes: [
      ...(await close(core, question, option, `Back in “${titleOf(old)}”.`)),
      await recordAnswer(core, route.person.id, false),
      ...(seat.home.id === old.id ? [] : moveHome(seat, old.id, seat.binding.trail.slice(0, -1))),
      // The pivot may still be waiting in the new conversation.
      ...pivot.map(({ id }) => remove("queue", id)),
      ...requeue(pivot, old.id, route),
    ],
  };
};
