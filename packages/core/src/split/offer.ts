/** The offer to give a new subject its own conversation. The person's answer is the call's result. */
import { conversationById } from "../conversations/create.ts";
import { History } from "../conversations/history.ts";
import type { Core } from "../core.ts";
import { type BuiltInTool, type Feature, type Run, toolError } from "../feature.ts";
import { type Change, insert } from "../ports/store.ts";
import { ask, close, openQuestions } from "../questions/questions.ts";
import type { Question } from "../records/work.ts";
import { newId } from "../support/ids.ts";
import { gateFor, recordAnswer } from "./gate.ts";
import { split, undoSplit } from "./move.ts";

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
        const text = "That looks like a new subject. Give it a thread of its own?";
        const rest =
          gate === "split"
            ? await split(core, history, { ...data, turnId, route }, { withUndo: true })
            : await ask(core, {
                kind: "split",
                data,
                conversationId,
                turnId,
                route,
                text,
                options: ["New thread", STAY],
              });
        return [offered, ...rest];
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

export const splits: Feature = {
  tools: [offerSplit],
  answers: {
    async split(core, question, option) {
      const { conversationId, route, turnId, data } = question;
      const history = await History.of(core, await conversationById(core, conversationId));
      if (option === STAY) {
        const resume = insert("queue", {
          kind: "resume",
          id: newId(),
          conversationId,
          route,
          at: core.clock.now(),
        });
        return { changes: [...(await stay(core, history, question)), resume] };
      }
      const answered = [
        ...(await close(core, question, option)),
        await recordAnswer(core, route.person.id, true),
      ];
      return {
        changes: [...answered, ...(await split(core, history, { ...data, turnId, route }))],
      };
    },
    undo: undoSplit,
  },
  /** Any other message means stay, and is answered along with the pivot. */
  async beforeTurn(core, history) {
    const [offer] = await openQuestions(core, history.conversation.id, "split");
    return offer ? { changes: await stay(core, history, offer) } : {};
  },
};
