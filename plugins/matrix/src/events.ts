/** The shapes of Matrix events. Anyone in a room can send any `content`, so it is read with care. */
import { isRecord } from "@forkline/sdk";

export type Content = Record<string, unknown>;

export interface RoomEvent {
  event_id: string;
  type: string;
  sender: string;
  origin_server_ts: number;
  content: Content;
  state_key?: string;
  redacts?: string;
  unsigned?: {
    prev_content?: Content;
    redacted_because?: unknown;
    transaction_id?: string;
    "m.relations"?: { "m.replace"?: RoomEvent };
  };
}

export const MESSAGE = "m.room.message";
export const ENCRYPTED = "m.room.encrypted";
export const MEMBER = "m.room.member";

export const stringOf = (value: unknown): string | undefined =>
  typeof value === "string" ? value : undefined;
export const numberOf = (value: unknown): number | undefined =>
  typeof value === "number" && value >= 0 ? value : undefined;
export const recordOf = (value: unknown): Content => (isRecord(value) ? value : {});

/** An event's id goes into the path of a request, where a proxy would refuse a long one for ever. */
export const eventIdOf = (value: unknown): string | undefined =>
  /^\$[!-~]{1,254}$/.exec(stringOf(value) ?? "")?.[0];

/** What an event says about other events. Relations are in the clear, in encrypted rooms too. */
export interface Relation {
  threadRoot?: string;
  /** A real reply. The fallback that a thread's messages carry for old apps does not count. */
  replyTo?: string;
  /** The event that this one edits. */
  replaces?: string;
  /** The event that this one reacts to. */
  annotates?: string;
  /** The event that this one belongs to in another way, as a vote does to its poll. */
  refersTo?: string;
  key?: string;
}

export function relationOf({ content }: Pick<RoomEvent, "content">): Relation {
  const relation = recordOf(content["m.relates_to"]);
  const targetIf = (type: string): string | undefined =>
    relation.rel_type === type ? eventIdOf(relation.event_id) : undefined;
  const threadRoot = targetIf("m.thread");
  const isFallback = threadRoot !== undefined && relation.is_falling_back === true;
  return {
    threadRoot,
    replyTo: isFallback ? undefined : eventIdOf(recordOf(relation["m.in_reply_to"]).event_id),
    replaces: targetIf("m.replace"),
    annotates: targetIf("m.annotation"),
    refersTo: targetIf("m.reference"),
    key: stringOf(relation.key),
  };
}

export const isRedacted = (event: RoomEvent): boolean =>
  event.unsigned?.redacted_because !== undefined;

/** The host refuses a time before 1973, and another homeserver may put any number on its events. */
export const timeOf = ({ origin_server_ts }: RoomEvent): number | undefined =>
  origin_server_ts >= 1e11 ? origin_server_ts : undefined;
