/** A reply to a job's or an idle fork's message resumes it as an open fork, with its whole history. */
import { rememberPlace } from "../../channels/places.ts";
import { forkOf } from "../../conversations/create.ts";
import { notice } from "../../delivery/compose.ts";
import { openForkAt } from "../../fork-tracking/active-fork.ts";
import {
  findResumeTarget,
  hasExpired,
  type ResumeTarget,
} from "../../fork-tracking/resume-target.ts";
import type { Context } from "../../kernel/context.ts";
import type { Change } from "../../kernel/events.ts";
import type { MessageClaim } from "../../kernel/feature.ts";
import { expectRow, insert, update } from "../../ports/changes.ts";
import type { Fork, Job } from "../../records/conversations.ts";
import type { UnroutedMessage } from "../../records/inputs.ts";
import type { MessageLink } from "../../records/messages.ts";
import { bindingKey, placeKey, type Route } from "../../records/route.ts";
import { bindingAt, type PlaceBinding } from "../../routing/binding.ts";
import { asQuote } from "../../support/strings.ts";
import { formatDuration } from "../../support/time.ts";
import { showCard } from "./card.ts";

declare module "../../records/people.ts" {
  interface KnownPlace {
    /** True once people were told that the job above this thread is too old to resume. */
    expiryTold?: boolean;
  }
}

/** The fields that make a conversation the open fork of a place's home. */
function openHere(
  source: Job | Fork,
  { home }: PlaceBinding,
  route: Route,
): Pick<Fork, "state" | "bindingKey" | "fork"> {
  // What a fork has seen and reported counts for one parent only.
  const hasSameParent = source.kind === "fork" && source.fork.parentId === home.id;
  const before = hasSameParent ? source.fork : { seenUpdates: [] };
  const fork = { ...before, parentId: home.id, route, followsHome: true };
  return { state: "open", bindingKey: bindingKey(route), fork };
}

export const reopen = (idleFork: Fork, binding: PlaceBinding, route: Route): Change[] => [
  expectRow("conversations", idleFork.id, { state: "idle" }),
  update("conversations", idleFork.id, openHere(idleFork, binding, route)),
];

/** A quote says nothing new if it is the whole of the one thing that a job said. */
const knowsQuote = ({ source, link }: ResumeTarget, { quote }: UnroutedMessage): boolean =>
  source.state === "done" && source.job.pinged.length <= 1 && quote === asQuote(link?.text ?? "");

async function resume(
  ctx: Context,
  target: ResumeTarget,
  message: UnroutedMessage,
): Promise<MessageClaim> {
  const { source, link } = target;
  const { id, route, threadRoot } = message;
  const underFork =
    link && (link.id === threadRoot || link.messageId === String(route.place.threadId));
  const binding = await bindingAt(ctx, route, { underFork });
  const fork: Fork =
    source.kind === "fork"
      ? source
      : {
          ...forkOf(ctx, source),
          kind: "fork",
          title: source.title,
          isGuest: source.isGuest,
          ...openHere(source, binding, route),
        };
  const opening = fork === source ? reopen(fork, binding, route) : [insert("conversations", fork)];
  return {
    kind: "claimed",
    conversationId: fork.id,
    explanation: "Resumed the fork that it replies to.",
    knowsQuote: knowsQuote(target, message),
    changes: [...binding.changes, ...opening, ...(await showCard(ctx, fork, route, id))],
  };
}

/** In a thread every message counts as a reply to the root, so there the notice comes once. */
async function tellExpired(
  ctx: Context,
  { id, route, repliesTo, wordless }: UnroutedMessage,
): Promise<Change[]> {
  if (!repliesTo && (await ctx.store.get("places", placeKey(route)))?.expiryTold) return [];
  const age = formatDuration(ctx.config().forks.replyWindow);
  const next = wordless ? ". Write your question here" : ", so I answer from its message alone";
  const text = `That conversation is over ${age} old and cannot be resumed${next}.`;
  const told = await notice(ctx, { turnId: id, route, slot: "expired" }, text);
  return [...told, rememberPlace(ctx, route, { expiryTold: true })];
}

/** Claims a message that leads to a job or an idle fork, unless a fork is open in its place already. */
export async function resumeByReply(ctx: Context, message: UnroutedMessage): Promise<MessageClaim> {
  const { route, repliesTo, threadRoot } = message;
  const linkOf = async (id?: string): Promise<MessageLink | undefined> =>
    id === undefined ? undefined : ctx.store.get("links", id);
  const links = { repliesTo: await linkOf(repliesTo), root: await linkOf(threadRoot) };
  const target = await findResumeTarget(ctx, route, links);
  if (!target || (await openForkAt(ctx, route))) return { kind: "passed", changes: [] };
  if (hasExpired(ctx, target)) return { kind: "passed", changes: await tellExpired(ctx, message) };
  if (target.source.state !== "running") return resume(ctx, target, message);
  const explanation = "Waits for its job to end.";
  return { kind: "claimed", conversationId: target.source.id, explanation, changes: [] };
}
