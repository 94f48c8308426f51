/** Reactions, in both directions. A person's reaction starts no turn. */
import type { Feature } from "../../kernel/feature.ts";
import { hasReacted, reactEffect, reactTool } from "./react.ts";
import { keepReaction, restoreReactions, takeReactions } from "./received.ts";

export const reactions: Feature = {
  name: "reactions",
  tools: [reactTool],
  effects: { react: reactEffect },
  onReaction: keepReaction,
  beforeTurn: takeReactions,
  onRewind: restoreReactions,
  turnOptions: (_ctx, _conversation, turn) => (hasReacted(turn) ? { mayStaySilent: true } : {}),
};
