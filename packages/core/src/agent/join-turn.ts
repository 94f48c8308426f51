/** Takes messages out of the queue and into a turn that is already running. */
import { ruleAt } from "../access/rules.ts";
import { currentInputs } from "../conversations/current-inputs.ts";
import { promptBlocks } from "../conversations/prompt-blocks.ts";
import { notice } from "../delivery/compose.ts";
import { nextAnswerSlot, progressSlot } from "../delivery/turn-slots.ts";
import type { Context } from "../kernel/context.ts";
import type { Change } from "../kernel/events.ts";
import type { TurnContext } from "../kernel/turn.ts";
import { expectRow, take, update } from "../ports/changes.ts";
import type { MessageInput, Turn } from "../records/inputs.ts";
import { placeKey } from "../records/route.ts";
import { fittingOnePrompt } from "./prompt-size.ts";

/** Whether the turn's next model call can answer something new. */
async function isOpenToInput(ctx: Context, context: TurnContext): Promise<boolean> {
  const { turn, history, showsAnswers } = context;
  const config = ctx.config();
  const last = history.entries.at(-1);
  // A paused reply has to be the last message of the request that goes on with it.
  const isPaused = last?.kind === "assistant" && last.stop === "pause";
  if (!showsAnswers || isPaused || turn.modelCalls >= config.tools.maxModelCalls) return false;
  if (ruleAt(config, turn.route, "whileBusy") === "queue") return false;
  // An answer that a restart cut off is finished first, since it already replies to its question.
  const { turnId, slot } = nextAnswerSlot(turn);
  return (await ctx.store.count("parts", { turnId, slot })) === 0;
}

/** Whether a message was written where the turn was asked, or where it answers. */
const isFromSamePlace = ({ inputs, route }: Turn, { from }: MessageInput): boolean =>
  from === placeKey(route) || inputs.some((input) => input.from === from);

/**
 * The waiting messages of the turn's own person that may join it. The list ends at a command, and at
 * the first of that person's messages that has to wait, so that neither is overtaken.
 */
export async function joinableInputs(ctx: Context, context: TurnContext): Promise<MessageInput[]> {
  const { turn } = context;
  const joinable: MessageInput[] = [];
  for (const input of await ctx.store.find("queue", { conversationId: turn.conversationId })) {
    if (input.kind !== "message" || input.stopped) break;
    // Another feature may have taken the message for the same commit.
    const hasJoined = turn.inputs.some(({ id }) => id === input.id);
    if (hasJoined || input.route.person.id !== turn.route.person.id) continue;
    const needsOwnTurn = input.wordless || input.model !== undefined;
    if (needsOwnTurn || !isFromSamePlace(turn, input)) break;
    joinable.push(input);
  }
  if (joinable.length === 0 || !(await isOpenToInput(ctx, context))) return [];
  const { inputs } = await currentInputs(ctx, joinable);
  // Compaction cannot cut inside a turn, so all of a turn's messages share the room of one prompt.
  return fittingOnePrompt(ctx.config(), [...turn.inputs, ...inputs]).slice(turn.inputs.length);
}

/** Appends the messages as one user entry. What the turn says from then on replies to the last. */
export async function joinTurn(
  ctx: Context,
  { turn, history }: TurnContext,
  waiting: MessageInput[],
): Promise<Change[]> {
  const { inputs: joining, unchanged } = await currentInputs(ctx, waiting);
  const route = joining.at(-1)?.route;
  if (!route) return [];
  const withoutProgress = await notice(ctx, progressSlot(turn), "");
  const joined = { route, inputs: [...turn.inputs, ...joining], joinedAtCall: turn.modelCalls };
  Object.assign(turn, joined);
  const entry = history.append(turn.id, {
    kind: "user",
    speaker: route.person.name,
    text: joining.map(({ text }) => text).join("\n"),
    blocks: promptBlocks(ctx.config().timezone, [], joining),
    inputs: joining,
    joinsTurn: true,
  });
  const { id: conversationId, head: entryId } = history.conversation;
  return [
    // A turn that is being stopped would never answer these messages.
    expectRow("turns", turn.id, { stopped: undefined }),
    ...unchanged,
    ...joining.flatMap(({ id, linkId }) => [
      ...take("queue", id),
      ...(linkId ? [update("links", linkId, { conversationId, entryId })] : []),
    ]),
    ...withoutProgress,
    ...entry,
    update("turns", turn.id, joined),
  ];
}
