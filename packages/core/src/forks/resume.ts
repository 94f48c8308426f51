/** A reply to a background fork's message resumes that fork, with its whole history. */
import { forkOf } from "../conversations/create.ts";
import { type Core, repliesInThreads } from "../core.ts";
import { notice } from "../delivery/compose.ts";
import { type Change, expect, insert, update } from "../ports/store.ts";
import type { Conversation } from "../records/history.ts";
import { placeKey, type Route, scopeOf } from "../records/route.ts";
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

interface Lead {
  source: Conversation;
  /** When the reply window began. */
  at: number;
}

async function follow(core: Core, linkId: string | undefined): Promise<Lead | undefined> {
  const link = linkId === undefined ? undefined : await core.store.get("links", linkId);
  const source = await leadsToFork(core, link);
  return link && source && { source, at: link.at };
}

/** The fork that this thread was made for, or where a reply is a thread, whatever spoke here last. */
async function lastInThread(
  core: Core,
  route: Route,
  hasRoot: boolean,
): Promise<Conversation | undefined> {
  const here = placeKey(route);
  if (repliesInThreads(core, route)) {
    const links = await core.store.find(
      "links",
      { placeKey: here },
      { newestFirst: true, limit: 20 },
    );
    const id = links.find(
      (link) => link.fromSelf && link.conversationId && !link.fromJob,
    )?.conversationId;
    return id === undefined ? undefined : core.store.get("conversations", id);
  }
  const [fork] = await core.store.find(
    "conversations",
    { seatKey: here },
    { newestFirst: true, limit: 1 },
  );
  return hasRoot || fork?.thread ? fork : undefined;
}

async function findLead(core: Core, arrival: Arrival): Promise<Lead | undefined> {
  const { route, repliesTo, threadRoot } = arrival;
  const quoted = await follow(core, repliesTo);
  if (quoted || !route.place.threadId) return quoted;
  // Writing in an idle fork's thread is replying to that fork.
  const root = await follow(core, threadRoot);
  const last = await lastInThread(core, route, root !== undefined);
  return last?.state === "idle" ? { source: last, at: last.activeAt } : root;
}

/** Opens a fork of a job, or an idle fork again. Either way its parent is the place's home now. */
async function open(core: Core, source: Conversation, { id, route }: Arrival): Promise<Resumption> {
  const seat = await seatAt(core, route, { adopt: (source.job ?? source.fork)?.parentId });
  const parentId = seat.home.id;
  // What a fork has seen and reported counts for one parent only.
  const before = source.fork?.parentId === parentId ? source.fork : { seenUpdates: [] };
  const opened = {
    state: "open",
    seatKey: placeKey(route),
    fork: { ...before, parentId, route },
  } satisfies Partial<Conversation>;
  const fork = source.job
    ? forkOf(core, source, { kind: "fork", title: source.title, ...opened })
    : source;
  const changes = source.job
    ? [insert("conversations", fork)]
    : [
        expect("conversations", fork.id, { state: "idle" }),
        update("conversations", fork.id, opened),
      ];
  return {
    conversationId: fork.id,
    outcome: "Resumed the fork that it replies to.",
    // The notice of a failure is no part of the job's history.
    knowsQuote: source.state === "done",
    changes: [...seat.changes, ...changes, ...(await showCard(core, fork, route, id))],
  };
}

/** Nothing where the message leads to no fork, or where one is open in its place already. */
export async function resumeByReply(
  core: Core,
  arrival: Arrival,
): Promise<Resumption | "expired" | undefined> {
  const lead = await findLead(core, arrival);
  if (lead?.source.scope !== scopeOf(arrival.route)) return undefined;
  if (await openForkAt(core, placeKey(arrival.route))) return undefined;
  if (core.clock.now() - lead.at > core.config().forks.replyWindow) return "expired";
  return lead.source.state === "running"
    ? { conversationId: lead.source.id, outcome: "Waits for its job to end.", changes: [] }
    : open(core, lead.source, arrival);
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
