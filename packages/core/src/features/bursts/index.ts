/**
 * Bursts: one act of sending can arrive as several messages, as when an app cuts a long paste or a
 * comment goes ahead of a forward. They get one answer, unless the first one's has already begun.
 */
import { ruleAt } from "../../access/rules.ts";
import { joinableInputs, joinTurn } from "../../agent/join-turn.ts";
import { accountOf } from "../../channels/accounts.ts";
import type { Context } from "../../kernel/context.ts";
import type { Feature } from "../../kernel/feature.ts";
import type { TurnContext } from "../../kernel/turn.ts";
import type { MessageInput, Turn } from "../../records/inputs.ts";
import { type Address, type PersonAt, placeKey } from "../../records/route.ts";

/** The longest gap between two messages of a burst, by the platform's clock. */
const BURST_GAP_MS = 2000;
/** Apps cut a long text at a line or a word, so the first piece is a little under the limit. */
const NEAR_LIMIT = 0.9;
/** How many of a place's latest messages are searched for the person's last one. */
const RECENT_MESSAGES = 10;

const isEnabled = (ctx: Context, at: Address): boolean =>
  ruleAt(ctx.config(), at, "whileBusy") !== "queue";

const isSoonAfter = (earlier: { at: number }, at: number): boolean =>
  Math.abs(at - earlier.at) <= BURST_GAP_MS;

const hasDoneNothing = async ({ store }: Context, turn: Turn): Promise<boolean> =>
  turn.modelCalls === 0 && (await store.count("parts", { turnId: turn.id })) === 0;

/** A conversation's messages that have had no answer and no tool call yet, the oldest first. */
async function untouchedInputs(ctx: Context, conversationId: string): Promise<MessageInput[]> {
  // The queue is read first, so an input that becomes a turn between the reads is still found.
  const queued = await ctx.store.find("queue", { conversationId });
  const [turn] = await ctx.store.find("turns", { conversationId });
  const running = turn && (await hasDoneNothing(ctx, turn)) ? turn.inputs : [];
  return [...running, ...queued.filter((input) => input.kind === "message")];
}

async function continuedInput(
  ctx: Context,
  asked: PersonAt,
  at: number,
): Promise<MessageInput | undefined> {
  if (!isEnabled(ctx, asked)) return undefined;
  const from = placeKey(asked);
  const options = { newestFirst: true, limit: RECENT_MESSAGES };
  const links = await ctx.store.find("links", { placeKey: from }, options);
  const recent = links.filter((link) => !link.fromSelf && isSoonAfter(link, at));
  for (const conversationId of new Set(recent.flatMap((link) => link.conversationId ?? []))) {
    const last = (await untouchedInputs(ctx, conversationId)).findLast(
      (input) => input.from === from && input.route.person.id === asked.person.id,
    );
    if (last && isSoonAfter(last, at)) return last;
  }
  return undefined;
}

/** The waiting messages that carry on the burst with which the turn began. */
async function restOfBurst(ctx: Context, context: TurnContext): Promise<MessageInput[]> {
  const { turn } = context;
  const joinable = turn.modelCalls === 0 ? await joinableInputs(ctx, context) : [];
  const gap = joinable.findIndex(({ at }, index) => {
    const earlier = joinable[index - 1] ?? turn.inputs.at(-1);
    return !earlier || !isSoonAfter(earlier, at);
  });
  const rest = gap < 0 ? joinable : joinable.slice(0, gap);
  return rest.length > 0 && (await hasDoneNothing(ctx, turn)) ? rest : [];
}

export const bursts: Feature = {
  name: "bursts",
  continuedInput,
  waitAfter(ctx, { route, text, messageId, at }) {
    const limit = accountOf(ctx, route)?.plugin.limits.textLength ?? 0;
    const mayBeCut = messageId && text.length >= limit * NEAR_LIMIT && text.length <= limit;
    // The rest of a message that has waited in the queue would have come by now.
    const isRecent = ctx.now() - at <= 2 * BURST_GAP_MS;
    return mayBeCut && isRecent && isEnabled(ctx, route) ? BURST_GAP_MS : undefined;
  },
  restartsCall: async (ctx, turn) => (await restOfBurst(ctx, turn)).length > 0,
  takeInput: async (ctx, turn) => joinTurn(ctx, turn, await restOfBurst(ctx, turn)),
};
