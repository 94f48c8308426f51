/** A reply to a background fork's message resumes that fork, with its whole history. */
import { forkOf } from "../conversations/create.ts";
import type { Core } from "../core.ts";
import { notice } from "../delivery/compose.ts";
import { asQuote } from "../intake/references.ts";
import { type Change, expect, insert, update } from "../ports/store.ts";
import type { Conversation } from "../records/history.ts";
import { placeKey, type Route, seatKey } from "../records/route.ts";
import type { Arrival, Link } from "../records/work.ts";
import { rememberPlace } from "../routing/places.ts";
import { openForkAt, type Seat, seatAt } from "../routing/seat.ts";
import { duration } from "../support/time.ts";
import { showCard } from "./card.ts";
import { findLead, hasExpired, type Lead } from "./lead.ts";

export interface Resumption {
  conversationId: string;
  outcome: string;
  changes: Change[];
  /** The conversation has the quoted message in its history, and needs no quote. */
  knowsQuote?: boolean;
}

/** Opens a fork that closed by itself again, as a fork of the place's home. */
export const reopen = (fork: Conversation, { home }: Seat, route: Route): Change[] => [
  expect("conversations", fork.id, { state: "idle" }),
  update("conversations", fork.id, openedBy(fork, home, route)),
];

function openedBy(
  source: Conversation,
  home: Conversation,
  route: Route,
): Pick<Conversation, "state" | "seatKey" | "fork"> {
  // What a fork has seen and reported counts for one parent only.
  const before = source.fork?.parentId === home.id ? source.fork : { seenUpdates: [] };
  const fork = { ...before, parentId: home.id, route, followsHome: true };
  return { state: "open", seatKey: seatKey(route), fork };
}

/** A quote says nothing new where it is the whole of the one thing that a job said. */
const knowsQuote = ({ source, link }: Lead, { quote }: Arrival): boolean =>
  source.state === "done" &&
  (source.job?.pinged.length ?? 0) <= 1 &&
  quote === asQuote(link?.text ?? "");

async function open(core: Core, lead: Lead, arrival: Arrival): Promise<Resumption> {
  const { source, link } = lead;
  const { id, route, threadRoot } = arrival;
  const underFork =
    link && (link.id === threadRoot || link.messageId === String(route.place.threadId));
  const seat = await seatAt(core, route, { underFork });
  const fork = source.job
    ? forkOf(core, source, {
        kind: "fork",
        title: source.title,
        ...openedBy(source, seat.home, route),
      })
    : source;
  const changes = source.job ? [insert("conversations", fork)] : reopen(fork, seat, route);
  return {
    conversationId: fork.id,
    outcome: "Resumed the fork that it replies to.",
    knowsQuote: knowsQuote(lead, arrival),
    changes: [...seat.changes, ...changes, ...(await showCard(core, fork, route, id))],
  };
}

/** Nothing where the message leads to no fork, or where one is open in its place already. */
export async function resumeByReply(
  core: Core,
  arrival: Arrival,
): Promise<Resumption | "expired" | undefined> {
  const { route, repliesTo, threadRoot } = arrival;
  const linkOf = async (id?: string): Promise<Link | undefined> =>
    id === undefined ? undefined : core.store.get("links", id);
  const links = { repliesTo: await linkOf(repliesTo), root: await linkOf(threadRoot) };
  const lead = await findLead(core, route, links);
  if (!lead || (await openForkAt(core, route))) return undefined;
  if (hasExpired(core, lead)) return "expired";
  return lead.source.state === "running"
    ? { conversationId: lead.source.id, outcome: "Waits for its job to end.", changes: [] }
    : open(core, lead, arrival);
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
