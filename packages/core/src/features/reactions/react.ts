/** The `react` tool puts an emoji on the message that the turn answers. */
import type { MessageId, Place } from "@forkline/sdk";
import { capabilitiesAt } from "../../channels/accounts.ts";
import { tryChannel } from "../../channels/calls.ts";
import { compose, piecesOf } from "../../delivery/compose.ts";
import { recordReaction } from "../../delivery/hosted-message.ts";
import { startEffect } from "../../kernel/effects.ts";
import type { EffectHandler } from "../../kernel/feature.ts";
import { type BuiltInTool, toolError, toolResult } from "../../kernel/tool.ts";
import { update } from "../../ports/changes.ts";
import type { Turn } from "../../records/inputs.ts";
import type { Route } from "../../records/route.ts";

declare module "../../records/inputs.ts" {
  interface Turn {
    /** The id of the input that the assistant last reacted to. */
    reactedTo?: string;
  }
}

declare module "../../records/waiting.ts" {
  interface EffectKinds {
    react: {
      input: {
        place: Place;
        messageId: MessageId;
        emoji: string;
        /** Where the emoji is posted as a message if the platform refuses the reaction. */
        fallback?: { turnId: string; slot: string };
        route: Route;
      };
      result: undefined;
    };
  }
}

/** A picture, a flag or a key cap. */
const EMOJI = /\p{Extended_Pictographic}|\p{Regional_Indicator}|\u20e3/u;

const isOneEmoji = (text: string): boolean =>
  text.length <= 32 && EMOJI.test(text) && [...new Intl.Segmenter().segment(text)].length === 1;

/** A reaction answers the message, so the turn needs no text. */
export const hasReacted = ({ reactedTo, inputs }: Turn): boolean =>
  reactedTo !== undefined && reactedTo === inputs.at(-1)?.id;

export const reactTool: BuiltInTool<{ emoji: string }> = {
  name: "react",
  isReplaceable: true,
  description: "Put one emoji on the message you are answering. It can be your whole answer.",
  inputSchema: { type: "object", properties: { emoji: { type: "string" } }, required: ["emoji"] },
  async run(ctx, input, { turn, callKey }) {
    const { route, id: turnId } = turn;
    const message = turn.inputs.at(-1);
    const emoji = input.emoji.trim();
    if (!capabilitiesAt(ctx, route).react) {
      return toolError("This channel has no reactions. Answer in words.");
    }
    if (!message?.messageId) return toolError("There is no message to react to. Answer in words.");
    if (!isOneEmoji(emoji)) return toolError("Give exactly one emoji, such as 👍.");
    // The answer may go to a new thread, while the message is where it was written.
    const { place } = (await ctx.store.get("places", message.from))?.address ?? route;
    const isAddressed = turn.inputs.some(({ unaddressed }) => !unaddressed);
    const fallback = isAddressed ? { turnId, slot: callKey } : undefined;
    const reaction = { place, messageId: message.messageId, emoji, fallback, route };
    turn.reactedTo = message.id;
    return toolResult("Reacted. Write nothing more if that is all.", [
      update("turns", turnId, { reactedTo: message.id }),
      ...startEffect(ctx, { kind: "react", input: reaction, account: route }),
    ]);
  },
};

export const reactEffect: EffectHandler<"react"> = {
  async run(runtime, { place, messageId, emoji, fallback, route }) {
    const isShown = await tryChannel(runtime, route, (api) =>
      api.react?.(place, messageId, emoji).then(() => true),
    );
    if (isShown) await runtime.commit(await recordReaction(runtime, route, messageId, emoji));
    if (isShown || !fallback) return undefined;
    // The reaction may be the whole answer, and an addressed message always gets something.
    const pieces = piecesOf(runtime, route, emoji);
    const content = { pieces, payload: { replyToId: route.replyToId } };
    await runtime.commit(await compose(runtime, { ...fallback, route }, content));
    return undefined;
  },
};
