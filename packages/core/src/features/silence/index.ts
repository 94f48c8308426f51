/** Where the assistant reads everything, it may leave a message that is not addressed to it alone. */
import { NOT_ADDRESSED } from "../../conversations/prompt-blocks.ts";
import type { Feature } from "../../kernel/feature.ts";
import { update } from "../../ports/changes.ts";
import type { Turn } from "../../records/inputs.ts";
import { SILENT_TAG, withoutMarker } from "./marker.ts";
import { readWakeWord } from "./wake-words.ts";

const INSTRUCTION = `If a message marked "${NOT_ADDRESSED}" needs nothing from you, write only ${SILENT_TAG}, and nothing is posted. Answer all other messages.`;

const isUnaddressed = ({ inputs }: Turn): boolean =>
  inputs.length > 0 && inputs.every(({ unaddressed }) => unaddressed);

export const silence: Feature = {
  name: "silence",
  readMessage: readWakeWord,
  turnOptions(_ctx, _conversation, turn) {
    const mayStaySilent = isUnaddressed(turn);
    return {
      ...(mayStaySilent && { mayStaySilent }),
      shownText: (text, isComplete) => withoutMarker(text, isComplete, mayStaySilent),
    };
  },
  beforeTurn: async (_ctx, _history, turn) => ({
    preface: isUnaddressed(turn) ? [INSTRUCTION] : [],
  }),
  /** The console lists each message with its outcome. A message's link and inbox row share an id. */
  async endOfTurn(_ctx, { turn, history }, { problem }) {
    const hasActed = history.entries.some(
      (entry) =>
        entry.kind === "assistant" &&
        entry.turnId === turn.id &&
        (entry.text.trim() || entry.calls.length > 0),
    );
    if (problem || hasActed || !isUnaddressed(turn)) return [];
    const outcome = "The assistant chose silence: the message is not addressed to it.";
    return turn.inputs.flatMap(({ linkId }) =>
      linkId ? update("inbox", linkId, { outcome }) : [],
    );
  },
};
