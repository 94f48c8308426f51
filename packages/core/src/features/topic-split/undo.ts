/** Takes back a move that was made without asking. The new conversation stays in the tree. */
import { conversationById } from "../../conversations/create.ts";
import { leaveTheForkFirst } from "../../fork-tracking/active-fork.ts";
import type { Change } from "../../kernel/events.ts";
import type { QuestionHandler } from "../../kernel/feature.ts";
import { stopWork } from "../../kernel/work.ts";
import { remove, update } from "../../ports/changes.ts";
import { closeQuestion } from "../../questions/questions.ts";
import { titleOf } from "../../records/conversations.ts";
import { bindingAt, moveHome, type PlaceBinding } from "../../routing/binding.ts";
import { newId } from "../../support/ids.ts";
import { requeue } from "./move.ts";
import { recordChoice } from "./preference.ts";

function moveBack(binding: PlaceBinding, oldId: string): Change[] {
  // A split that got a topic of its own never moved this place.
  if (binding.home.id === oldId) return [];
  const { trail } = binding.row;
  return moveHome(binding, oldId, trail.at(-1) === oldId ? trail.slice(0, -1) : undefined);
}

export const undoMove: QuestionHandler<"undo">["answer"] = async (ctx, question, option) => {
  const { conversationId, route, data } = question;
  const binding = await bindingAt(ctx, route);
  if (binding.fork) return leaveTheForkFirst(ctx, route);
  const old = await conversationById(ctx, conversationId);
  // The copies get new ids, because a turn that is beginning in the split dequeues the old ones.
  const pivot = data.pivot.map((input) => ({
    ...input,
    id: newId(),
    preface: ["The person undid the move. Answer this here."],
  }));
  return {
    changes: [
      ...(await stopWork(ctx, data.splitId)),
      ...(await closeQuestion(ctx, question, option, `Back in “${titleOf(old)}”.`)),
      await recordChoice(ctx, route.person.id, false),
      ...moveBack(binding, old.id),
      ...data.pivot.map(({ id }) => remove("queue", id)),
      update("conversations", old.id, { offeredFor: pivot.at(-1)?.id }),
      ...requeue(pivot, old.id, route),
    ],
  };
};
