/** A reply to a background fork's message resumes that fork, with its whole history. */
import { forkOf } from "../conversations/create.ts";
import { type Core, repliesInThreads } from "../core.ts";
import { notice } from "../delivery/compose.ts";
import { type Change, expect, insert, update } from "../ports/store.ts";
import type { Conversation } from "../records/history.ts";
import { placeKey, scopeOf } from "../records/route.ts";
import type { Arrival, Link } from "../records/work.ts";
import { rememberPlace } from "../routing/places.ts";
import { openForkAt, seatAt } from "../routing/seat.ts";
import { duration } from "../support/time.ts";
import { showCard } from "./card.ts";

export interface Resumption {
  conversationId: string;
  outcome: string;
  changes: Change[];
  /** The conversation has the quoted message in its history, and needs no quote. */
  knowsQuote?: boolean;
}

/** The job, or the fork that closed by itself, that one of our messages came from. */
export async function leadsToFork(
  core: Core,
  link: Link | undefined,
): Promise<Conversation | undefined> {
  if (!link?.fromSelf || !link.conversationId) return undefined;
  const source = await core.store.get("conversations", link.conversationId);
  return source?.kind === "background" || source?.state === "idle" ? source : undefined;
}

async function findSource(
  core: Core,
  arrival: Arrival,
): Promise<{ source: Conversation; at: number } | undefined> {
  const via = async (id: string | undefined): ReturnType<typeof findSource> => {
    const link = id === undefined ? undefined : await core.store.get("links", id);
    const source = await leadsToFork(core, link);
    return link && source && { source, at: link.at };
  };
  const quoted = await via(arrival.repliesTo);
  if (quoted || !arrival.route.place.threadId) return quoted;
  // Writing in a thread that was a fork's own is replying to that fork.
  const root = await via(arrival.threadRoot);
  const where = { seatKey: placeKey(arrival.route) };
  const [latest] = await core.store.find("conversations", where, { newestFirst: true, limit: 1 });
  const wasItsOwn = root || latest?.thread || repliesInThreads(core, arrival.route);
  return latest?.state === "idle" && wasItsOwn ? { source: latest, at: latest.activeAt } : root;
}

/** Nothing where the message leads to no fork, or where one is open in its place already. */
export async function resumeByReply(
  core: Core,
  arrival: Arrival,
): Promise<Resumption | "expired" | undefined> {
  const { route } = arrival;
  const seatKey = placeKey(route);
  const found = await findSource(core, arrival);
  if (!found || found.source.scope !== scopeOf(route) || (await openForkAt(core, seatKey)))
    return undefined;
  const { source, at } = found;
  if (core.clock.now() - at > core.config().forks.replyWindow) return "expired";
  if (source.state === "running") {
    return { conversationId: source.id, outcome: "Waits for its job to end.", changes: [] };
  }

  const seat = await seatAt(core, route, (source.job ?? source.fork)?.parentId);
  const details = { parentId: seat.home.id, seenUpdates: [], ...source.fork, route };
  const opened = { state: "open", seatKey, fork: details } as const;
  const fork = source.fork
    ? source
    : forkOf(core, source, { kind: "fork", title: source.title, ...opened });
  const open = source.fork
    ? [
        expect("conversations", fork.id, { state: "idle" }),
        update("conversations", fork.id, opened),
      ]
    : [insert("conversations", fork)];
  return {
    conversationId: fork.id,
    outcome: "Resumed the fork that it replies to.",
    knowsQuote: true,
    changes: [...seat.changes, ...open, ...(await showCard(core, fork, route, arrival.id))],
  };
}

/** In a thread every message replies to the root, so there it is said once. */
export async function tellExpired(
  core: Core,
  { id, route, repliesTo }: Arrival,
): Promise<Change[]> {
  if (!repliesTo && (await core.store.get("places", placeKey(route)))?.expiryTold) return [];
  const text = `That fork is over ${duration(core.config().forks.replyWindow)} old and cannot be resumed, so I answer from its message alone.`;
  const told = await notice(core, { turnId: id, route, slot: "expired" }, text);
  return [...told, rememberPlace(core, route, { expiryTold: true })];
}
