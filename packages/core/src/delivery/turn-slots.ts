/** The slots of a turn's own messages. A restart gives the same ones, and so the same messages. */
import type { Turn } from "../records/inputs.ts";
import type { MessageSlot } from "./compose.ts";

/** Where the text of the next model call goes. The slot's name is also the id of its entry. */
export function nextAnswerSlot(turn: Turn): MessageSlot & { slot: string } {
  const entryId = `${turn.id}.${turn.modelCalls}`;
  const source = { conversationId: turn.conversationId, entryId };
  return { turnId: turn.id, route: turn.route, slot: entryId, source };
}

/** The status line starts anew after a message has joined the turn, since its place may differ. */
export function progressSlot({ id, route, joinedAtCall }: Turn): MessageSlot {
  return { turnId: id, route, slot: joinedAtCall ? `progress ${joinedAtCall}` : "progress" };
}
