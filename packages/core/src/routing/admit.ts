/** Chooses the conversation for a message, and puts the message into that conversation's queue. */
import { notice } from "../delivery/compose.ts";
import type { Context } from "../kernel/context.ts";
import type { Decision } from "../kernel/decision.ts";
import type { Change } from "../kernel/events.ts";
import { askFeatures, type MessageClaim } from "../kernel/feature.ts";
import { enqueue } from "../kernel/work.ts";
import { update } from "../ports/changes.ts";
import type { MessageInput, UnroutedMessage } from "../records/inputs.ts";
import { chatKey } from "../records/route.ts";
import { bindingAt, currentConversation } from "./binding.ts";

async function chooseConversation(
  ctx: Context,
  message: UnroutedMessage,
): Promise<Extract<MessageClaim, { kind: "claimed" }>> {
  const changes: Change[] = [];
  for (const feature of ctx.features) {
    const claim = await feature.claimMessage?.(ctx, message);
    changes.push(...(claim?.changes ?? []));
    if (claim?.kind === "claimed") return { ...claim, changes };
  }
  const { route, from, openedThread } = message;
  const binding = await bindingAt(ctx, route, { fromChat: from === chatKey(route), openedThread });
  const home = binding.isNew ? "a new conversation" : "the place's conversation";
  return {
    kind: "claimed",
    conversationId: currentConversation(binding).id,
    explanation: `Went to ${binding.fork ? "the fork that is open here" : home}.`,
    changes: [...changes, ...binding.changes],
  };
}

export async function admit(ctx: Context, message: UnroutedMessage): Promise<Decision> {
  const { conversationId, explanation, changes, knowsQuote } = await chooseConversation(
    ctx,
    message,
  );
  const limit = ctx.config().limits.queueLength;
  if ((await ctx.store.count("queue", { conversationId })) >= limit) {
    const text = `${limit} messages are already waiting here. Send this one again once they are answered.`;
    return {
      explanation: "Refused: the conversation's queue is full.",
      changes: await notice(ctx, { turnId: message.id, route: message.route }, text),
    };
  }
  const quote = knowsQuote ? undefined : message.quote;
  const input: MessageInput = { ...message, quote, conversationId };
  return {
    conversationId,
    explanation,
    route: message.route,
    changes: [
      ...changes,
      ...enqueue(input),
      ...(input.linkId ? [update("links", input.linkId, { conversationId })] : []),
      ...(await askFeatures(ctx, (feature) => feature.onMessageQueued?.(ctx, input))),
    ],
  };
}
