/** Has one tool call wait until its question is answered, or the config decides it. */
import type { Context, Runtime } from "../../kernel/context.ts";
import { decideAndWait } from "../../kernel/effects.ts";
import type { Permission } from "../../kernel/feature.ts";
import type { ToolCallContext } from "../../kernel/turn.ts";
import { update } from "../../ports/changes.ts";
import type { Json } from "../../ports/model.ts";
import type { Approval } from "../../ports/toolbox.ts";
import type { Question } from "../../records/waiting.ts";
import { digest } from "../../support/ids.ts";
import { approversOf } from "./approvers.ts";
import { askApprovers, closeApproval, originalOf } from "./ask.ts";

declare module "../../records/conversations.ts" {
  interface ConversationBase {
    /** Digests of the tool calls that were answered with Always. */
    always?: string[];
  }
}

const DENIALS: Record<string, string> = {
  Deny: "the approver said no.",
  expired: "nobody answered within 10 minutes.",
  superseded: "the person sent a new message instead of answering.",
  barred: "the config does not allow this tool.",
};

/** The order of keys must not make two equal calls look different. */
function canonical(value: Json | undefined): unknown {
  if (Array.isArray(value)) return value.map(canonical);
  if (typeof value !== "object" || value === null) return value;
  const keys = Object.keys(value).sort();
  return { entries: keys.map((key) => [key, canonical(value[key])]) };
}

async function whyNotAsk(ctx: Context, context: ToolCallContext): Promise<string | undefined> {
  const { id: turnId, conversationId, route } = context.turn;
  if (context.whyCannotAsk) return `this tool needs approval, and ${context.whyCannotAsk}.`;
  // While a message that superseded a question still waits, a further question would hold it up.
  const [last] = await ctx.store.find(
    "questions",
    { conversationId, state: "closed", kind: "approval" },
    { newestFirst: true, limit: 1 },
  );
  if (last?.answer !== "superseded") return undefined;
  if ((await originalOf(ctx, last as Question<"approval">))?.turnId !== turnId) return undefined;
  const waiting = await ctx.store.find("queue", { conversationId });
  const stillWaits = waiting.some((input) => input.route.person.id === route.person.id);
  return stillWaits ? DENIALS.superseded : undefined;
}

/** Stores the question. Returns the reason if there is nobody to put it to. */
async function ask(runtime: Runtime, context: ToolCallContext): Promise<string | undefined> {
  const reason = await whyNotAsk(runtime, context);
  if (reason) return reason;
  let isAsked = false;
  const changes = await decideAndWait(runtime, context.callKey, async (ctx) => {
    const questions = await askApprovers(ctx, context);
    isAsked = questions.length > 0;
    return questions;
  });
  await runtime.commit(changes);
  if (isAsked) return undefined;
  const names = approversOf(runtime.config(), context.turn.route);
  return names.length > 0
    ? `this tool needs approval, and I can reach no direct chat of ${names.join(" or ")}.`
    : "this tool needs approval, and the config names no approver for this chat.";
}

/** Resolves once the question is closed, the policy is no longer `ask`, or the turn is stopped. */
async function untilDecided(
  { store, events }: Runtime,
  context: ToolCallContext,
  policyNow: () => Approval,
): Promise<void> {
  const { callKey } = context;
  const over = new AbortController();
  const signal = AbortSignal.any([context.signal, over.signal]);
  const isAnswered = async (): Promise<boolean> =>
    (await store.get("questions", callKey))?.answer !== undefined;
  const isRuled = async (): Promise<boolean> => policyNow() !== "ask";
  const decided = Promise.race([
    events.until("questionClosed", (event) => event.questionId === callKey, isAnswered, signal),
    events.until("configChanged", () => true, isRuled, signal),
  ]);
  await context.waitForPerson(decided).finally(() => over.abort());
}

/** Returns undefined if the turn is stopped first. */
async function answerTo(
  runtime: Runtime,
  context: ToolCallContext,
  policyNow: () => Approval,
): Promise<string | undefined> {
  while (!context.signal.aborted) {
    const question = await runtime.store.get("questions", context.callKey);
    if (question?.state !== "open") return question?.answer;
    const policy = policyNow();
    if (policy === "ask") await untilDecided(runtime, context, policyNow);
    else {
      const [answer, verdict] =
        policy === "allow"
          ? ["Allow", "Allowed by a change of the config"]
          : ["barred", "Not run, since the config no longer allows it."];
      await runtime.commit(await closeApproval(runtime, question, answer, verdict));
    }
  }
  runtime.signal.throwIfAborted();
  return undefined;
}

export async function awaitApproval(
  runtime: Runtime,
  context: ToolCallContext,
  policyNow: () => Approval,
): Promise<Permission | undefined> {
  const { turn, history, call, callKey } = context;
  const { always = [] } = history.conversation;
  const callDigest = digest(call.name, canonical(call.input));
  if (!(await runtime.store.get("questions", callKey))) {
    if (policyNow() !== "ask") return undefined;
    if (always.includes(callDigest)) return { allowed: true };
    const reason = await ask(runtime, context);
    if (reason) return { allowed: false, reason };
  }
  // A turn that only waits cannot be what kills the process, so its count of starts begins again.
  if (turn.starts > 1) await runtime.commit([update("turns", turn.id, { starts: 1 })]);
  turn.starts = 1;

  const answer = await answerTo(runtime, context, policyNow);
  if (answer === "Always" && !always.includes(callDigest)) {
    await runtime.commit([history.set({ always: [...always, callDigest] })]);
  }
  if (answer === "Allow" || answer === "Always") return { allowed: true };
  return { allowed: false, reason: DENIALS[answer ?? ""] ?? "the turn was stopped." };
}
