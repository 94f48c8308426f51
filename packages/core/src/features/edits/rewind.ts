/**
 * The one mechanism behind an edit, `/retry` and `/undo`: the head goes back to before the last
 * exchange. A rewind runs as a queued command, so no turn of the conversation can write over it.
 */
import { branchTitle } from "../../conversations/branch-title.ts";
import { forkOf } from "../../conversations/create.ts";
import type { Context } from "../../kernel/context.ts";
import { type Change, emit } from "../../kernel/events.ts";
import { askFeatures } from "../../kernel/feature.ts";
import { enqueue } from "../../kernel/work.ts";
import { expectCount, expectRow, insert, take, update } from "../../ports/changes.ts";
import { closeQuestionsAboutHead } from "../../questions/questions.ts";
import { type Conversation, titleOf } from "../../records/conversations.ts";
import type { Input, MessageInput, Turn } from "../../records/inputs.ts";
import { newId } from "../../support/ids.ts";
import type { Exchange } from "./exchange.ts";

/** Stops a turn without a notice, because another is about to take its place. */
export const replaceTurn = ({ id, conversationId }: Turn): Change[] => [
  expectRow("turns", id, { id }),
  update("turns", id, { stopped: true, replaced: true }),
  emit("stopRequested", { conversationId }),
];

/** Whether the last turn was ended by `replaceTurn`. Every other end of a turn settles the head. */
export const wasReplaced = ({ head, settled }: Conversation): boolean => head !== settled;

/** Puts inputs ahead of those that wait. `running` is the command that does so, and leaves first. */
export async function enqueueFirst(
  { store }: Pick<Context, "store">,
  conversationId: string,
  inputs: Input[],
  running?: Input,
): Promise<Change[]> {
  const queue = await store.find("queue", { conversationId });
  const waiting = queue.filter(({ id }) => id !== running?.id);
  return [
    // An input that is queued meanwhile would stay ahead of them all.
    expectCount("queue", { conversationId }, waiting.length),
    ...waiting.flatMap((input) => [
      expectRow("queue", input.id, input),
      ...take("queue", input.id),
    ]),
    ...[...inputs, ...waiting].flatMap(enqueue),
  ];
}

/** Copies of answered inputs that can be queued again. */
export const askedAgain = (
  inputs: MessageInput[],
  fields: Partial<MessageInput> & Pick<MessageInput, "conversationId">,
): MessageInput[] =>
  inputs.map((input) => ({
    ...input,
    id: newId(),
    stopped: undefined,
    model: undefined,
    replacesTurns: undefined,
    ...fields,
  }));

/** A branch that ends in the exchange. The entries move to it, so that search names it. */
export async function keepAsBranch(
  ctx: Context,
  conversation: Conversation,
  { first, entries }: Exchange,
  label: string,
): Promise<{ title: string; changes: Change[] }> {
  const title = await branchTitle(ctx, conversation.scope, titleOf(conversation), label);
  const branch: Conversation = {
    ...forkOf(ctx, conversation, conversation.head),
    kind: "branch",
    isTakenBack: true,
    title,
    origin: { conversationId: conversation.id, entryId: first.parentId },
  };
  const moved = entries
    .filter(({ conversationId }) => conversationId === conversation.id)
    .map(({ id }) => update("entries", id, { conversationId: branch.id }));
  return { title, changes: [insert("conversations", branch), ...moved] };
}

/** For an exchange that was never answered, and so is not worth a branch. */
export const abandon = ({ entries }: Exchange): Change[] =>
  entries.map(({ id }) => update("entries", id, { abandoned: true }));

export async function rewind(
  ctx: Context,
  conversation: Conversation,
  { first, entries }: Exchange,
): Promise<Change[]> {
  const { id } = conversation;
  const head = first.parentId;
  return [
    expectRow("conversations", id, { head: conversation.head }),
    update("conversations", id, { head, settled: head, compactAfter: undefined }),
    ...(await closeQuestionsAboutHead(ctx, id)),
    ...(await askFeatures(ctx, (feature) => feature.onRewind?.(ctx, conversation, entries))),
  ];
}
