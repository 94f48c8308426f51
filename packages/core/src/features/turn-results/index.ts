/** Records how each message's turn ended, for the console. */
import { recordResult } from "../../conversations/turn-result.ts";
import type { Feature } from "../../kernel/feature.ts";

export const turnResults: Feature = {
  name: "turn-results",
  async endOfTurn({ store }, { turn, history, assistant }, { problem }) {
    const reply = history.entries
      .filter((entry) => entry.kind === "assistant")
      .findLast(({ turnId }) => turnId === turn.id);
    const stopped = problem ? (await store.get("turns", turn.id))?.stopped : undefined;
    const { model = assistant.model, fallbackFor } = reply ?? {};
    return recordResult(turn.inputs, {
      turnId: turn.id,
      place: turn.route.place,
      model,
      fallbackFor,
      problem,
      stopped,
    });
  },
};
