/** Puts the question about one tool call, and waits for its answer. */
import { hasOwner, mayDecide } from "../../access/identify.ts";
import type { Context, Runtime } from "../../kernel/context.ts";
import type { Change } from "../../kernel/events.ts";
import type { Permission } from "../../kernel/feature.ts";
import type { ToolCallContext } from "../../kernel/turn.ts";
import { update } from "../../ports/changes.ts";
import type { Json } from "../../ports/model.ts";
import { askQuestion } from "../../questions/questions.ts";
import { digest } from "../../support/ids.ts";
import { fenced } from "../../support/strings.ts";
import { MINUTE } from "../../support/time.ts";

declare module "../../records/waiting.ts" {
  interface QuestionKinds {
    approval: Record<string, never>;
  }
}

declare module "../../records/conversations.ts" {
  interface ConversationBase {
    /** Digests of the tool calls that were answered with Always. */
    always?: string[];
  }
}

const LIFETIME = 10 * MINUTE;

const DENIALS: Record<string, string> = {
  Deny: "the person said no.",
  expired: "nobody answered within 10 minutes.",
  superseded: "the person sent a new message instead of answering.",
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
  const ownerMayComeBy = route.place.chatType !== "direct" && hasOwner(ctx.config());
  if (!ownerMayComeBy && !mayDecide(ctx.config(), route.person)) {
    return "this tool needs an owner's approval, and there is no owner in this chat.";
  }
  // While a message that superseded a question still waits, a further question would hold it up.
  const [last] = await ctx.store.find(
    "questions",
    { conversationId, state: "closed", kind: "approval" },
    { newestFirst: true, limit: 1 },
  );
  if (last?.turnId !== turnId || last.answer !== "superseded") return undefined;
  const waiting = await ctx.store.find("queue", { conversationId });
  const stillWaits = waiting.some((input) => input.route.person.id === route.person.id);
  return stillWaits ? DENIALS.superseded : undefined;
}

function askAbout(
  ctx: Context,
  { turn, assistant, call, callKey }: ToolCallContext,
): Promise<Change[]> {
  const { workerChain } = assistant;
  const asker = workerChain.length > 0 ? ` for \`${workerChain.join(" → ")}\`` : "";
  // A character that reorders text could make the arguments look other than they are.
  const input = JSON.stringify(call.input, null, 2).replace(
    /\p{Bidi_Control}/gu,
    (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
  const shownInput = fenced(ctx.redact(input, { knownOnly: true }), "json");
  const wording = `Run \`${call.name}\`${asker}?\n\n${shownInput}`;
  return askQuestion(ctx, {
    id: callKey,
    kind: "approval",
    data: {},
    conversationId: turn.conversationId,
    turnId: turn.id,
    route: turn.route,
    text: { markdown: wording },
    wording,
    options: ["Allow", "Always", "Deny"],
    lifetime: LIFETIME,
  });
}

/** Returns undefined if the turn is stopped first. */
async function answerTo(runtime: Runtime, context: ToolCallContext): Promise<string | undefined> {
  const { callKey, signal } = context;
  const answer = async (): Promise<string | undefined> =>
    (await runtime.store.get("questions", callKey))?.answer;
  const isAnswered = async (): Promise<boolean> => (await answer()) !== undefined;
  await context.waitForPerson(
    runtime.events.until(
      "questionClosed",
      (event) => event.questionId === callKey,
      isAnswered,
      signal,
    ),
  );
  runtime.signal.throwIfAborted();
  return answer();
}

export async function awaitApproval(
  runtime: Runtime,
  context: ToolCallContext,
): Promise<Permission> {
  const { turn, history, call, callKey } = context;
  const { always = [] } = history.conversation;
  const callDigest = digest(call.name, canonical(call.input));
  if (always.includes(callDigest)) return { allowed: true };

  const wasAsked = await runtime.store.get("questions", callKey);
  const reason = wasAsked ? undefined : await whyNotAsk(runtime, context);
  if (reason) return { allowed: false, reason };
  const question = wasAsked ? [] : await askAbout(runtime, context);
  // A turn that only waits cannot be what kills the process, so its count of starts begins again.
  turn.starts = 1;
  await runtime.commit([...question, update("turns", turn.id, { starts: 1 })]);

  const answer = await answerTo(runtime, context);
  if (answer === "Always") await runtime.commit([history.set({ always: [...always, callDigest] })]);
  if (answer === "Allow" || answer === "Always") return { allowed: true };
  return { allowed: false, reason: DENIALS[answer ?? ""] ?? "the turn was stopped." };
}
