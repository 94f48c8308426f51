/** Asks a person before a tool runs. The question is a row, so the wait survives a restart. */
import { hasOwner, mayDecide } from "../../access/identify.ts";
import type { Feature, QuestionHandler } from "../../kernel/feature.ts";
import { closeQuestion, closeQuestions, openQuestions } from "../../questions/questions.ts";
import { awaitApproval } from "./await.ts";

const VERDICTS: Record<string, string> = {
  Allow: "Allowed",
  Always: "Always allowed",
  Deny: "Denied",
};

const approval: QuestionHandler<"approval"> = {
  interrupts: true,
  async answer(ctx, question, option, { route: { person } }) {
    const isAsker = person.id === question.route.person.id;
    if (!person.owner && !(isAsker && mayDecide(ctx.config(), person))) {
      const who = hasOwner(ctx.config()) ? "an owner" : "the person who asked";
      return { say: `Only ${who} can answer that.` };
    }
    const verdict = `${VERDICTS[option]} by ${person.name}`;
    return { changes: await closeQuestion(ctx, question, option, verdict) };
  },
};

export const approvals: Feature = {
  name: "approvals",
  questions: { approval },
  approveCall: awaitApproval,
  async onMessageQueued(ctx, { conversationId, route }) {
    const waiting = await openQuestions(ctx, conversationId, "approval");
    const theirs = waiting.filter((question) => question.route.person.id === route.person.id);
    return closeQuestions(ctx, theirs, "superseded", "Not run, since a new message came.");
  },
  async endOfTurn(ctx, { turn }) {
    const waiting = await openQuestions(ctx, turn.conversationId, "approval");
    return closeQuestions(ctx, waiting, "stopped", "Not run, since the turn was stopped.");
  },
};
