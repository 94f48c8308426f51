/** Which job or idle fork a message leads to: by what it replies to, or by the thread that it is in. */
import { capabilitiesAt } from "../channels/accounts.ts";
import type { Context } from "../kernel/context.ts";
import {
  type Conversation,
  type Fork,
  hasNothingToResume,
  type Job,
  stateOf,
} from "../records/conversations.ts";
import type { MessageLink } from "../records/messages.ts";
import { bindingKey, type PersonAt, placeKey, scopeOf } from "../records/route.ts";

export interface ResumeTarget {
  /** A job, or a fork that closed by itself. */
  source: Job | Fork;
  /** When the reply window began. */
  at: number;
  /** The message that leads to the source. Undefined where the thread itself does. */
  link?: MessageLink;
}

/** How far back a thread is read to find the conversation that spoke there last. */
const RECENT_MESSAGES = 20;

export const isIdleFork = (conversation: Conversation | undefined): conversation is Fork =>
  conversation?.kind === "fork" && conversation.state === "idle";

export const hasExpired = (ctx: Context, { at }: ResumeTarget): boolean =>
  ctx.now() - at > ctx.config().forks.replyWindow;

/** The job or idle fork that one of the assistant's messages came from. */
export async function targetOfMessage(
  { store }: Context,
  link: MessageLink | undefined,
): Promise<ResumeTarget | undefined> {
  if (!link?.fromSelf || !link.conversationId) return undefined;
  const source = await store.get("conversations", link.conversationId);
  if (hasNothingToResume(source)) return undefined;
  if (source?.kind === "background" || isIdleFork(source)) return { source, at: link.at, link };
  return undefined;
}

/** Whether a reply to this message belongs to a job or a fork, and not to the place's home. */
export async function leadsToFork(ctx: Context, link: MessageLink | undefined): Promise<boolean> {
  if (await targetOfMessage(ctx, link)) return true;
  const source = await ctx.store.get("conversations", link?.conversationId ?? "");
  return source !== undefined && stateOf(source) === "open";
}

/** The fork that a thread was made for or, in a thread under a message, whatever spoke there last. */
async function lastInThread(
  ctx: Context,
  at: PersonAt,
  isUnderTarget: boolean,
): Promise<Conversation | undefined> {
  const { store } = ctx;
  if (capabilitiesAt(ctx, at).threadsUnderMessages) {
    const options = { newestFirst: true, limit: RECENT_MESSAGES };
    const links = await store.find("links", { placeKey: placeKey(at) }, options);
    const last = links.find((link) => link.fromSelf && link.conversationId && !link.unprompted);
    return last?.conversationId ? store.get("conversations", last.conversationId) : undefined;
  }
  const where = { bindingKey: bindingKey(at) };
  const [fork] = await store.find("conversations", where, { newestFirst: true, limit: 1 });
  return isUnderTarget || fork?.thread ? fork : undefined;
}

/** Writing in a thread counts as a reply to its idle fork, or else to the job that it hangs under. */
async function targetOfThread(
  ctx: Context,
  at: PersonAt,
  root?: MessageLink,
): Promise<ResumeTarget | undefined> {
  if (!at.place.threadId) return undefined;
  const ofRoot = await targetOfMessage(ctx, root);
  const last = await lastInThread(ctx, at, ofRoot !== undefined);
  const target = isIdleFork(last) ? { source: last, at: last.activeAt } : ofRoot;
  if (!target) return undefined;
  const homeSince = (await ctx.store.get("places", placeKey(at)))?.homeSince;
  return homeSince && homeSince >= target.at ? undefined : target;
}

/** A quoted message counts ahead of the thread. A target in another scope is never returned. */
export async function findResumeTarget(
  ctx: Context,
  at: PersonAt,
  { repliesTo, root }: { repliesTo?: MessageLink; root?: MessageLink },
): Promise<ResumeTarget | undefined> {
  const ofQuote = await targetOfMessage(ctx, repliesTo);
  // A press of a button on the thread's root goes where a message in that thread would.
  const quotesRoot = ofQuote && String(at.place.threadId) === repliesTo?.messageId;
  const target = quotesRoot
    ? ((await targetOfThread(ctx, at, repliesTo)) ?? ofQuote)
    : (ofQuote ?? (await targetOfThread(ctx, at, root)));
  return target?.source.scope === scopeOf(at) ? target : undefined;
}
