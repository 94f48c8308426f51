/** Which job or idle fork a message leads to: by what it replies to, or by the thread that it is in. */
import { type Core, repliesInThreads } from "../core.ts";
import type { Conversation } from "../records/history.ts";
import { type PersonAt, placeKey, scopeOf, seatKey } from "../records/route.ts";
import type { Link } from "../records/work.ts";

export interface Lead {
  source: Conversation;
  /** When the reply window began. */
  at: number;
  /** The message that leads there. Nothing where the thread itself does. */
  link?: Link;
}

export const hasExpired = (core: Core, { at }: Lead): boolean =>
  core.clock.now() - at > core.config().forks.replyWindow;

/** The job, or the fork that closed by itself, that one of our messages came from. */
export async function leadFrom(core: Core, link: Link | undefined): Promise<Lead | undefined> {
  if (!link?.fromSelf || !link.conversationId) return undefined;
  const source = await core.store.get("conversations", link.conversationId);
  const leads = source?.kind === "background" || source?.state === "idle";
  return leads ? { source, at: link.at, link } : undefined;
}

/** The fork that this thread was made for, or where a reply is a thread, whatever spoke here last. */
async function lastInThread(
  core: Core,
  at: PersonAt,
  hasRoot: boolean,
): Promise<Conversation | undefined> {
  if (repliesInThreads(core, at)) {
    const links = await core.store.find(
      "links",
      { placeKey: placeKey(at) },
      { newestFirst: true, limit: 20 },
    );
    const id = links.find(
      (link) => link.fromSelf && link.conversationId && !link.fromJob,
    )?.conversationId;
    return id === undefined ? undefined : core.store.get("conversations", id);
  }
  const [fork] = await core.store.find(
    "conversations",
    { seatKey: seatKey(at) },
    { newestFirst: true, limit: 1 },
  );
  return hasRoot || fork?.thread ? fork : undefined;
}

/** Writing in a thread is replying to its idle fork, or else to the job that it hangs under. */
async function leadOfThread(core: Core, at: PersonAt, root?: Link): Promise<Lead | undefined> {
  if (!at.place.threadId) return undefined;
  const above = await leadFrom(core, root);
  const last = await lastInThread(core, at, above !== undefined);
  const lead = last?.state === "idle" ? { source: last, at: last.activeAt } : above;
  const homeSince = lead && (await core.store.get("places", placeKey(at)))?.homeSince;
  return lead && homeSince && homeSince >= lead.at ? undefined : lead;
}

export async function findLead(
  core: Core,
  at: PersonAt,
  { repliesTo, root }: { repliesTo?: Link; root?: Link },
): Promise<Lead | undefined> {
  const quoted = await leadFrom(core, repliesTo);
  // A press of the root's button goes where a message in its thread would.
  const isRoot = quoted && String(at.place.threadId) === repliesTo?.messageId;
  const lead = isRoot
    ? ((await leadOfThread(core, at, repliesTo)) ?? quoted)
    : (quoted ?? (await leadOfThread(core, at, root)));
  return lead?.source.scope === scopeOf(at) ? lead : undefined;
}
