/** The homeserver's stream of events, and the filling of its gaps. */
import { randomUUID } from "node:crypto";
import type { Account } from "./account.ts";
import { ignoreRefusal } from "./errors.ts";
import { MEMBER, type RoomEvent } from "./events.ts";
import { eventsBackwards } from "./history.ts";

interface JoinedRoom {
  state?: { events?: RoomEvent[] };
  timeline?: { events?: RoomEvent[]; limited?: boolean; prev_batch?: string };
}

export interface Sync {
  next_batch: string;
  rooms?: {
    join?: Record<string, JoinedRoom>;
    invite?: Record<string, { invite_state?: { events?: RoomEvent[] } }>;
    leave?: Record<string, unknown>;
  };
  account_data?: { events?: unknown[] };
  to_device?: { events?: unknown[] };
  device_lists?: { changed?: string[]; left?: string[] };
  device_one_time_keys_count?: Record<string, number>;
  device_unused_fallback_key_types?: string[];
}

const NOTHING = { not_types: ["*"] };
/** Time for the homeserver to put its answer together, which is long for an account's first sync. */
const ANSWER_MS = 60_000;

/** Giving `since` tells the homeserver that it may delete the device messages before that point. */
export function sync(
  { api }: Account,
  since: string | undefined,
  waitMs: number,
  signal: AbortSignal,
): Promise<Sync> {
  const filter = JSON.stringify({
    // Synapse answers an equal request from a cache, which would give a first sync an old token.
    presence: since ? NOTHING : { not_types: ["*", randomUUID()] },
    account_data: { types: ["m.direct"] },
    room: {
      ephemeral: NOTHING,
      account_data: NOTHING,
      ...(since ? { timeline: { limit: 20 } } : { timeline: { limit: 1 }, state: NOTHING }),
    },
  });
  const query = { since, timeout: waitMs, filter };
  return api.get("/sync", { query, signal, timeoutMs: waitMs + ANSWER_MS });
}

export const hasStateChanged = ({ state, timeline }: JoinedRoom): boolean =>
  [...(state?.events ?? []), ...(timeline?.events ?? [])].some((it) => it.state_key !== undefined);

/**
 * A room's events after `since`, oldest first. A sync holds only the latest, so the rest are paged in.
 * In a room that was just joined they start at the invitation: people write before it is accepted.
 */
export async function eventsSince(
  account: Account,
  roomId: string,
  { state, timeline = {} }: JoinedRoom,
  since: string,
  signal: AbortSignal,
): Promise<RoomEvent[]> {
  const { userId } = await account.directory.login();
  const becomes = (membership: string) => (event: RoomEvent) =>
    event.type === MEMBER &&
    event.state_key === userId &&
    event.content.membership === membership &&
    event.unsigned?.prev_content?.membership !== membership;
  const { events: latest = [], limited, prev_batch: from } = timeline;
  const join = [...(state?.events ?? []), ...latest].findLast(becomes("join"));
  const wasInvited = join?.unsigned?.prev_content?.membership === "invite";
  const isStart = (event: RoomEvent): boolean =>
    wasInvited ? becomes("invite")(event) : event.event_id === join?.event_id;

  const earlier: RoomEvent[] = [];
  async function pageBack(): Promise<void> {
    const query = { from, to: join ? undefined : since };
    for await (const event of eventsBackwards(account, roomId, { query, signal })) {
      earlier.push(event);
      if (isStart(event)) return;
    }
  }
  if (from && (join ? !latest.some(isStart) : limited)) await pageBack().catch(ignoreRefusal);
  const events = [...earlier.reverse(), ...latest];
  const start = events.findLastIndex(isStart);
  return events.slice(1 + (start >= 0 ? start : events.findLastIndex(becomes("join"))));
}
