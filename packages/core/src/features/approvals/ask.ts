/** Puts the question about a tool call into the asker's chat, and a copy into each approver's direct chat. */
import { settingsOf } from "../../access/assistants.ts";
import { routeFor } from "../../channels/places.ts";
import { placeLabel, speakerLabel } from "../../conversations/speaker.ts";
import type { Context, DecisionContext } from "../../kernel/context.ts";
import { WaitsForEffect } from "../../kernel/effects.ts";
import type { Change } from "../../kernel/events.ts";
import type { ToolCallContext } from "../../kernel/turn.ts";
import { askQuestion, closeQuestions, openQuestions } from "../../questions/questions.ts";
import type { Route } from "../../records/route.ts";
import type { Question } from "../../records/waiting.ts";
import { recipientOf } from "../../routing/recipient.ts";
import { digest } from "../../support/ids.ts";
import { either } from "../../support/spelling.ts";
import { escapeMarkdown, fenced } from "../../support/strings.ts";
import { MINUTE } from "../../support/time.ts";
import { approversOf, mayApprove } from "./approvers.ts";

declare module "../../records/waiting.ts" {
  interface QuestionKinds {
    /** A copy names the question in the asker's chat, whose answer the turn waits for. */
    approval: { copyOf?: string };
  }
}

const LIFETIME = 10 * MINUTE;
const OPTIONS = ["Allow", "Always", "Deny"];

function describeCall(ctx: Context, { assistant, call }: ToolCallContext): string {
  const { workerChain } = assistant;
  const asker = workerChain.length > 0 ? ` for \`${workerChain.join(" → ")}\`` : "";
  // A character that reorders text could make the arguments look other than they are.
  const input = JSON.stringify(call.input, null, 2).replace(
    /\p{Bidi_Control}/gu,
    (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
  const shownInput = fenced(ctx.redact(input, { knownOnly: true }), "json");
  return `Run \`${call.name}\`${asker}?\n\n${shownInput}`;
}

function describeAsker(ctx: Context, route: Route): string {
  const { person, place, chatTitle, assistant } = route;
  const who = speakerLabel(person) + (person.listedAs ? "" : ` (${person.identity})`);
  const isUntitledGroup = place.chatType !== "direct" && !chatTitle;
  const where = placeLabel(route) + (isUntitledGroup ? ` ${place.chatId}` : " chat");
  const { name } = settingsOf(ctx.config(), assistant);
  return escapeMarkdown(`${who} asked ${name} for this, in the ${where}.`);
}

/** One approver's platform being down must not keep the question from the others. */
async function directRouteTo(ctx: DecisionContext, name: string): Promise<Route | undefined> {
  try {
    const recipient = await recipientOf(ctx, name);
    const isTheirs = recipient?.place.chatType === "direct" && recipient.person.listedAs === name;
    return isTheirs ? await routeFor(ctx, recipient) : undefined;
  } catch (error) {
    if (error instanceof WaitsForEffect) throw error;
    ctx.log.warn({ approver: name, error }, "Could not reach an approver");
    return undefined;
  }
}

/** Returns no changes if nobody who may answer would see the question. */
export async function askApprovers(
  ctx: DecisionContext,
  context: ToolCallContext,
): Promise<Change[]> {
  const { callKey, turn } = context;
  const { route, conversationId } = turn;
  const ask = (
    wording: string,
    fields: Pick<Question<"approval">, "id" | "turnId" | "route" | "data" | "options">,
    note?: string,
  ): Promise<Change[]> =>
    askQuestion(ctx, {
      ...fields,
      kind: "approval",
      conversationId,
      wording,
      text: { markdown: note ? `${wording}\n\n${escapeMarkdown(note)}` : wording },
      lifetime: LIFETIME,
      // A copy is no part of the asker's conversation, so a reply to it must not lead there.
      ...(fields.data.copyOf && { source: { conversationId: undefined, unprompted: true } }),
    });
  const wording = describeCall(ctx, context);
  const own = { id: callKey, turnId: turn.id, route, data: {}, options: OPTIONS };
  if (mayApprove(ctx.config(), route, route.person)) return ask(wording, own);

  const approvers = approversOf(ctx.config(), route);
  const reached: string[] = [];
  const copies: Change[] = [];
  for (const name of approvers) {
    const direct = await directRouteTo(ctx, name);
    if (!direct) continue;
    const id = digest(callKey, name);
    const copy = { id, turnId: id, route: direct, data: { copyOf: callKey }, options: OPTIONS };
    copies.push(...(await ask(`${wording}\n\n${describeAsker(ctx, route)}`, copy)));
    reached.push(name);
  }
  const isDirect = route.place.chatType === "direct";
  const waitsFor = isDirect ? reached : approvers;
  if (waitsFor.length === 0) return [];
  const note = `This waits for approval by ${either(waitsFor)}.${isDirect ? " A new message from you cancels it." : ""}`;
  return [...(await ask(wording, { ...own, options: isDirect ? [] : OPTIONS }, note)), ...copies];
}

/** Closes the question about one call, and its copies. */
export async function closeApproval(
  ctx: Context,
  { id, conversationId }: Question,
  answer: string,
  verdict: string,
): Promise<Change[]> {
  const open = await openQuestions(ctx, conversationId, "approval");
  const ofCall = open.filter((each) => each.id === id || each.data.copyOf === id);
  return closeQuestions(ctx, ofCall, answer, verdict);
}

/** The question in the asker's chat, for itself or a copy of it. */
export async function originalOf(
  { store }: Context,
  question: Question<"approval">,
): Promise<Question | undefined> {
  const { copyOf } = question.data;
  return copyOf === undefined ? question : store.get("questions", copyOf);
}
