/**
 * An episode is one person's use of a feature, played while the gateway is killed and disturbed.
 * Each file in episodes/ exports one as its default, and needs to be listed nowhere.
 */
import type { ScriptedReply } from "../../packages/models/test/emulator.ts";
import type { World } from "../support/world.ts";
import type { Stage } from "./stage.ts";

export interface Episode {
  /** Default: a direct chat. The chat is the episode's own, and its person is an owner. */
  inGroup?: boolean;
  /** What the feature needs in the config. */
  config?(world: World): Record<string, unknown>;
  /** One round. Every message that the assistant leaves in the chat has to be expected. */
  play(stage: Stage): Promise<void>;
}

/** A time in which something that the gateway needs is out of order. Each file in outages/ has one. */
export interface Outage {
  /** False where this machine lacks the means. */
  isPossible?: boolean;
  /** Returns the function that ends it. The gateway may have been killed by then. */
  begin(world: World): () => void;
}

export const toolCall = (name: string, input: object = {}): ScriptedReply => ({
  calls: [{ name, input }],
});
