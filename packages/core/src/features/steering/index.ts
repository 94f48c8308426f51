/**
 * Steering: a later message of the person whose turn is running joins that turn before its next
 * model call. The message waits in the queue until then, so if the turn ends first it is the next.
 */
import { joinableInputs, joinTurn } from "../../agent/join-turn.ts";
import type { Feature } from "../../kernel/feature.ts";

export const steering: Feature = {
  name: "steering",
  takeInput: async (ctx, turn) => joinTurn(ctx, turn, await joinableInputs(ctx, turn)),
};
