/** Takes back a split that was made without asking. The new conversation stays in the tree. */
import { conversationById, titleOf } from "../conversations/create.ts";
import type { AnswerHandler } from "../feature.ts";
import { LEAVE_THE_FORK_FIRST } from "../forks/branches.ts";
import { type Change, remove, update } from "../ports/store.ts";
import { close } from "../questions/questions.ts";
import { moveHome, type Seat, seatAt } from "../routing/seat.ts";
import { newId } from "../support/ids.ts";
import { recordAnswer } from "./gate.ts";
import { requeue } from "./move.ts";

function moveBack(seat: Seat, oldId: string): Change[] {
  // A split that got a topic of its own never moved this place.
  if (seat.home.id === oldId) return [];
  const { trail } = seat.binding;
  return moveHome(seat, oldId, trail.at(-1) === oldId ? trail.slice(0, -1) : undefined);
}

export const undoSplit: AnswerHandler<"undo"> = async (core, question, option) => {
  const { conversationId, route, data } = question;
  const seat = await seatAt(core, route);
  if (seat.fork) return LEAVE_THE_FORK_FIRST;
  const old = await conversationById(core, conversationId);
  core.stopTurn(data.splitId);
  // New ids, since a turn that is just beginning in the split takes the old ones out of the queue.
  const pivot = data.pivot.map((input) => ({
    ...input,
    id: newId(),
    notes: ["The person undid the move. Answer this here."],
  }));
  return {
    changes: [
      ...(await close(core, question, option, `Back in “${titleOf(old)}”.`)),
      await recordAnswer(core, route.person.id, false),
      ...moveBack(seat, old.id),
      ...data.pivot.map(({ id }) => remove("queue", id)),
      update("conversations", old.id, { offeredFor: pivot.at(-1)?.id }),
      ...requeue(pivot, old.id, route),
    ],
  };
};
