/** Offers to give a new subject its own conversation. The person's choice is the tool call's result. */
import { conversationById } from "../../conversations/create.ts";
import { leaveTheForkFirst } from "../../fork-tracking/active-fork.ts";
import type { Context, DecisionContext } from "../../kernel/context.ts";
import type { Change } from "../../kernel/events.ts";
import type { Feature, QuestionHandler } from "../../kernel/feature.ts";
import { History } from "../../kernel/history.ts";
import { type BuiltInTool, toolError, toolResult } from "../../kernel/tool.ts";
import type { ToolCallContext } from "../../kernel/turn.ts";
import { enqueue } from "../../kernel/work.ts";
import { askQuestion, closeQuestion, openQuestions } from "../../questions/questions.ts";
import { isMain } from "../../records/conversations.ts";
import type { Question } from "../../records/waiting.ts";
import { bindingAt } from "../../routing/binding.ts";
import { newId } from "../../support/ids.ts";
import { moveToNewConversation } from "./move.ts";
import { preferenceOf, recordChoice } from "./preference.ts";
import { undoMove } from "./undo.ts";

const QUESTION = "That looks like a new subject. Give it a thread of its own?";
const MOVE = "New thread";
const STAY = "Stay here";

function whyNoOffer(ctx: Context, { turn, history }: ToolCallContext): string | undefined {
  const { conversation, entries } = history;
  const pivotId = turn.inputs.at(-1)?.id;
  if (!ctx.config().split.enabled) return "Splitting is turned off.";
  if (turn.route.place.chatType !== "direct" || !isMain(conversation)) {
    return "Only a main conversation in a direct chat can be split.";
  }
  if (!pivotId || pivotId === conversation.offeredFor) {
    return "A split was already offered for this message.";
  }
  if (entries.every(({ turnId }) => turnId === turn.id)) {
    return "This conversation has only just begun.";
  }
  return undefined;
}

async function offerOrMove(
  ctx: DecisionContext,
  { turn, history, call }: ToolCallContext,
  mayMoveUnasked: boolean,
): Promise<Change[]> {
  const { id: turnId, route, conversationId, inputs: pivot } = turn;
  const offered = history.set({ offeredFor: pivot.at(-1)?.id });
  const data = { callId: call.id, pivot };
  const { home, fork } = await bindingAt(ctx, route);
  // A person who has opened a fork or moved on meanwhile is not moved again unasked.
  if (mayMoveUnasked && !fork && home.id === conversationId) {
    const offer = { ...data, turnId, route };
    return [offered, ...(await moveToNewConversation(ctx, history, offer, { withUndo: true }))];
  }
  const question = { kind: "split", data, conversationId, turnId, route } as const;
  return [
    offered,
    ...(await askQuestion(ctx, { ...question, text: QUESTION, options: [MOVE, STAY] })),
  ];
}

const offerSplit: BuiltInTool = {
  name: "offer_split",
  description:
    "In a direct chat, when the newest message starts a subject unrelated to the conversation: call this, with no text, in place of answering. The person is offered a new thread for it.",
  inputSchema: { type: "object", properties: {} },
  async run(ctx, _input, call) {
    const refusal = whyNoOffer(ctx, call);
    if (refusal) return toolError(`${refusal} Answer here.`);
    const preference = await preferenceOf(ctx, call.turn.route.person.id);
    if (preference === "stay") {
      return toolResult("This person prefers to stay in one conversation. Answer here.");
    }
    return { kind: "endTurn", decide: (later) => offerOrMove(later, call, preference === "move") };
  },
};

async function stay(
  ctx: Context,
  history: History,
  question: Question<"split">,
): Promise<Change[]> {
  const { callId } = question.data;
  const text = "The person chose to stay here. Answer their message now.";
  return [
    ...(await closeQuestion(ctx, question, STAY)),
    await recordChoice(ctx, question.route.person.id, false),
    ...history.append(question.turnId, { kind: "result", callId, text, isError: false }),
  ];
}

const answerOffer: QuestionHandler<"split">["answer"] = async (ctx, question, option) => {
  const { conversationId, route, turnId, data } = question;
  const history = await History.load(ctx, await conversationById(ctx, conversationId));
  if (option === STAY) {
    const changes = await stay(ctx, history, question);
    // The turn of a message that is waiting answers the pivot too.
    const waiting = await ctx.store.find("queue", { conversationId });
    if (waiting.some(({ kind }) => kind === "message")) return { changes };
    const resume = enqueue({ kind: "resume", id: newId(), conversationId, route, at: ctx.now() });
    return { changes: [...changes, ...resume] };
  }
  if ((await bindingAt(ctx, route)).fork) return leaveTheForkFirst(ctx, route);
  return {
    changes: [
      ...(await closeQuestion(ctx, question, option)),
      await recordChoice(ctx, route.person.id, true),
      ...(await moveToNewConversation(ctx, history, { ...data, turnId, route })),
    ],
  };
};

export const topicSplit: Feature = {
  name: "topic-split",
  tools: [offerSplit],
  questions: { split: { answer: answerOffer, isAboutHead: true }, undo: { answer: undoMove } },
  /** Any other message means stay, and is answered along with the pivot. */
  async beforeTurn(ctx, history) {
    const [offer] = await openQuestions(ctx, history.conversation.id, "split");
    return offer ? { changes: await stay(ctx, history, offer) } : {};
  },
};
