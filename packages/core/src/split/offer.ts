/** The offer to give a new subject its own conversation. The person's answer is the call's result. */
import { conversationById } from "../conversations/create.ts";
import { History } from "../conversations/history.ts";
import type { Core } from "../core.ts";
import {
  type AnswerHandler,
  type BuiltInTool,
  type Feature,
  type Run,
  toolError,
} from "../feature.ts";
import { LEAVE_THE_FORK_FIRST } from "../forks/branches.ts";
import { type Change, insert } from "../ports/store.ts";
import { ask, close, openQuestions } from "../questions/questions.ts";
import type { Question } from "../records/work.ts";
import { seatAt } from "../routing/seat.ts";
import { newId } from "../support/ids.ts";
import { gateFor, recordAnswer } from "./gate.ts";
import { split } from "./move.ts";
import { undoSplit } from "./undo.ts";

const QUESTION = "That looks like a new subject. Give it a thread of its own?";
const MOVE = "New thread";
const STAY = "Stay here";

function whyNot(core: Core, { turn, history: { conversation, entries } }: Run): string | undefined {
  const pivotId = turn.inputs.at(-1)?.id;
  if (!core.config().split.enabled) return "Splitting is turned off.";
  if (turn.route.place.chatType !== "direct" || conversation.state)
    return "Only a main conversation in a direct chat can be split.";
  if (!pivotId || pivotId === conversation.offeredFor)
    return "A split was already offered for this message.";
  if (entries.every(({ turnId }) => turnId === turn.id))
    return "This conversation has only just begun.";
  return undefined;
}

const offerSplit: BuiltInTool = {
  name: "offer_split",
  description:
    "In a direct chat, when the newest message starts a subject unrelated to the conversation: call this, with no text, in place of answering. The person is offered a new thread for it.",
  inputSchema: { type: "object", properties: {} },
  async run(core, _input, run, call) {
    const refusal = whyNot(core, run);
    if (refusal) return toolError(`${refusal} Answer here.`);
    const { turn, history } = run;
    const { id: turnId, route, conversationId, inputs: pivot } = turn;
    const gate = await gateFor(core, route.person.id);
    if (gate === "stay")
      return { text: "This person prefers to stay in one conversation. Answer here." };
    return {
      async endTurn() {
        const offered = history.set({ offeredFor: pivot.at(-1)?.id });
        const data = { callId: call.id, pivot };
        const offer = { ...data, turnId, route };
        const { home, fork } = await seatAt(core, route);
        // A person who has opened a fork or moved on meanwhile is not moved again unasked.
        if (gate === "split" && !fork && home.id === conversationId) {
          return [offered, ...(await split(core, history, offer, { withUndo: true }))];
        }
        const question = { kind: "split", data, conversationId, turnId, route } as const;
        return [
          offered,
          ...(await ask(core, { ...question, text: QUESTION, options: [MOVE, STAY] })),
        ];
      },
    };
  },
};

async function stay(core: Core, history: History, question: Question<"split">): Promise<Change[]> {
  const text = "The person chose to stay here. Answer their message now.";
  return [
    ...(await close(core, question, STAY)),
    await recordAnswer(core, question.route.person.id, false),
    ...history.append(question.turnId, {
      kind: "result",
      callId: question.data.callId,
      text,
      isError: false,
    }),
  ];
}

const answerOffer: AnswerHandler<"split"> = async (core, question, option) => {
  const { conversationId, route, turnId, data } = question;
  const history = await History.of(core, await conversationById(core, conversationId));
  if (option === STAY) {
    const changes = await stay(core, history, question);
    // A message that is waiting answers the pivot along with itself.
    const waiting = await core.store.find("queue", { conversationId });
    if (waiting.some(({ kind }) => kind === "message")) return { changes };
    const resume = { id: newId(), conversationId, route, at: core.clock.now() };
    return { changes: [...changes, insert("queue", { kind: "resume", ...resume })] };
  }
  if ((await seatAt(core, route)).fork) return LEAVE_THE_FORK_FIRST;
  return {
    changes: [
      ...(await close(core, question, option)),
      await recordAnswer(core, route.person.id, true),
      ...(await split(core, history, { ...data, turnId, route })),
    ],
  };
};

export const splits: Feature = {
  tools: [offerSplit],
  answers: { split: answerOffer, undo: undoSplit },
  /** Any other message means stay, and is answered along with the pivot. */
  async beforeTurn(core, history) {
    const [offer] = await openQuestions(core, history.conversation.id, "split");
    return offer ? { changes: await stay(core, history, offer) } : {};
  },
};
