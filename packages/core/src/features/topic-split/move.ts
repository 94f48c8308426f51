/** Moves the pivot, the messages that changed the subject, into a new conversation, in one commit. */
import { commandHints } from "../../channels/accounts.ts";
import { openThread } from "../../channels/threads.ts";
import { newConversation } from "../../conversations/create.ts";
import { currentInputs } from "../../conversations/current-inputs.ts";
import { notice } from "../../delivery/compose.ts";
import type { Context, DecisionContext } from "../../kernel/context.ts";
import type { Change } from "../../kernel/events.ts";
import type { History } from "../../kernel/history.ts";
import { enqueue } from "../../kernel/work.ts";
import { insert } from "../../ports/changes.ts";
import { askQuestion } from "../../questions/questions.ts";
import type { Conversation } from "../../records/conversations.ts";
import type { MessageInput } from "../../records/inputs.ts";
import { addressOf, placeKey, type Route } from "../../records/route.ts";
import type { QuestionKinds } from "../../records/waiting.ts";
import { bindingAt, bindThread, moveHome } from "../../routing/binding.ts";
import { oneLine } from "../../support/strings.ts";

declare module "../../records/waiting.ts" {
  interface QuestionKinds {
    split: { callId: string; pivot: MessageInput[] };
    undo: { pivot: MessageInput[]; splitId: string };
  }
}

declare module "../../records/conversations.ts" {
  interface ConversationBase {
    /** The id of the last input for which a split was offered. */
    offeredFor?: string;
  }
}

const MARKER = "Continuing in a new thread";

type Offer = QuestionKinds["split"] & { turnId: string; route: Route };

export const requeue = (pivot: MessageInput[], conversationId: string, route: Route): Change[] =>
  pivot.flatMap((input) => enqueue({ ...input, conversationId, route, from: placeKey(route) }));

function showMarker(
  ctx: Context,
  { turnId, route, pivot }: Offer,
  conversationId: string,
  splitToUndo: string | undefined,
): Promise<Change[]> {
  if (!splitToUndo) {
    const slot = { turnId, route, slot: "marker", source: { conversationId } };
    return notice(ctx, slot, `${MARKER}. ${commandHints(ctx, route)("back")} returns.`);
  }
  const data = { pivot, splitId: splitToUndo };
  const question = { kind: "undo", data, conversationId, turnId, route } as const;
  return askQuestion(ctx, { ...question, text: `${MARKER}.`, options: ["Undo"] });
}

export async function moveToNewConversation(
  ctx: DecisionContext,
  history: History,
  offer: Offer,
  { withUndo = false } = {},
): Promise<Change[]> {
  const { callId, pivot, turnId, route } = offer;
  const old = history.conversation;
  // The pivot may have been deleted since the offer, and must not name the thread then.
  const { inputs } = await currentInputs(ctx, pivot);
  // The thread comes first: the decision may end here and run again, with the same `history`.
  const thread = await openThread(
    ctx,
    route,
    oneLine(inputs.at(-1)?.text ?? "", 50) || "New thread",
  );
  const made: Conversation = {
    ...newConversation(ctx, old.scope),
    kind: "split",
    origin: { conversationId: old.id, entryId: old.head },
    model: old.model,
    refusedFiles: old.refusedFiles,
    offeredFor: old.offeredFor,
    thread: thread && addressOf(thread.route),
  };
  const binding = await bindingAt(ctx, route);
  const text = "The person moved that message to a new thread. It is answered there, not here.";
  return [
    insert("conversations", made),
    ...history.append(turnId, { kind: "result", callId, text, isError: false }),
    ...history.append(turnId, { kind: "marker", text: MARKER, continuesIn: made.id }),
    history.settle(),
    ...(await showMarker(ctx, offer, old.id, withUndo ? made.id : undefined)),
    ...(thread
      ? [thread.change, bindThread(thread.route, made.id, [old.id])]
      : [...binding.changes, ...moveHome(binding, made.id)]),
    ...requeue(pivot, made.id, thread?.route ?? route),
  ];
}
