import type { Change } from "../kernel/events.ts";
import { update } from "../ports/changes.ts";
import type { MessageInput, TurnResult } from "../records/inputs.ts";
import { ownLinkId } from "./current-inputs.ts";

/** Keeps a turn's result on its messages' inbox rows. A message's link and inbox row share an id. */
export const recordResult = (inputs: MessageInput[], result: TurnResult): Change[] =>
  inputs.flatMap((input) => {
    const id = ownLinkId(input);
    return id ? update("inbox", id, { result, conversationId: input.conversationId }) : [];
  });
