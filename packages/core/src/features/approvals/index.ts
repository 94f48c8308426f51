/** Asks a person before a tool runs. The question is a row, so the wait survives a restart. */
import type { Feature, QuestionHandler } from "../../kernel/feature.ts";
import { NO_LONGER_ACTIVE } from "../../questions/choices.ts";
import { closeQuestions, openQuestions } from "../../questions/questions.ts";
import { mayApprove, whoMayApprove } from "./approvers.ts";
import { closeApproval, originalOf } from "./ask.ts";
import { awaitApproval } from "./await.ts";

const VERDICTS: Record<string, string> = {
  Allow: "Allowed",
  Always: "Always allowed",
  Deny: "Denied",
};

const approval: QuestionHandler<"approval"> = {
  interrupts: true,
  checksAnswerer: true,
  synonyms: { yes: "Allow", ok: "Allow", okay: "Allow", no: "Deny" },
  async answer(ctx, question, option, { route: { person } }) {
    const original = await originalOf(ctx, question);
    if (original?.state !== "open") return { say: NO_LONGER_ACTIVE };
    if (!mayApprove(ctx.config(), original.route, person)) {
      return { say: `Only ${whoMayApprove(ctx.config(), original.route)} can answer that.` };
    }
    const verdict = `${VERDICTS[option]} by ${person.listedAs ?? person.name}`;
    return { changes: await closeApproval(ctx, original, option, verdict) };
  },
};

export const approvals: Feature = {
  name: "approvals",
  questions: { approval },
  approveCall: awaitApproval,
  async onMessageQueued(ctx, { conversationId, route }) {
    if (route.place.chatType !== "direct") return [];
    // A direct chat's conversation has one person, so this message is the asker's.
    const waiting = await openQuestions(ctx, conversationId, "approval");
    return closeQuestions(ctx, waiting, "superseded", "Not run, since a new message came.");
  },
  async endOfTurn(ctx, { turn }) {
    const waiting = await openQuestions(ctx, turn.conversationId, "approval");
    return closeQuestions(ctx, waiting, "stopped", "Not run, since the turn was stopped.");
  },
};
