/** What the gateway has been doing, and what waits for a person. Each list is the newest few. */
import {
  askFeatures,
  type Context,
  type InboxItem,
  oneLine,
  pendingPairings,
  type StoreReader,
} from "@forkline/core";
import { conversationView } from "./transcript.ts";
import type { ArrivalView, FailureView, JobsView, PairingView } from "./views.ts";

const NEWEST = { newestFirst: true, limit: 100 };
const EXCERPT = 200;

export async function jobsView(ctx: Context): Promise<JobsView> {
  const planned = await askFeatures(ctx, (feature) => feature.plannedJobs?.(ctx, NEWEST.limit));
  const runs = await ctx.store.find(
    "conversations",
    { kind: "background" },
    { ...NEWEST, limit: 30 },
  );
  return {
    planned: planned
      .map((job) => ({ ...job, prompt: oneLine(job.prompt, EXCERPT) }))
      .sort((a, b) => a.at - b.at),
    runs: runs.map((run) => ({ ...conversationView(run), at: run.at })),
  };
}

export async function pairingViews(store: StoreReader, now: number): Promise<PairingView[]> {
  const codes = await pendingPairings(store, now);
  return codes.map(({ id, identity, name, expiresAt }) => ({
    code: id,
    identity,
    name,
    expiresAt,
  }));
}

export async function failureViews({ store }: Context): Promise<FailureView[]> {
  const parts = await store.find("parts", { state: "failed" }, NEWEST);
  return parts.map(({ id, placeKey, at, plain, failure = "" }) => ({
    id,
    at,
    place: placeKey,
    text: oneLine(plain, EXCERPT),
    reason: failure,
  }));
}

async function arrivalView({ store }: Context, item: InboxItem): Promise<ArrivalView> {
  const { id, at, chatKey, sender, outcome, conversationId } = item;
  const link = await store.get("links", id);
  const conversation = conversationId
    ? await store.get("conversations", conversationId)
    : undefined;
  return {
    id,
    at,
    sender,
    outcome,
    chat: chatKey,
    text: link && oneLine(link.text, EXCERPT),
    conversation: conversation && conversationView(conversation),
  };
}

/** Why each recent message went where it did. `before` is the id of one that was listed. */
export async function arrivalViews(
  ctx: Context,
  before?: string,
): Promise<{ arrivals: ArrivalView[]; more: boolean }> {
  const items = await ctx.store.find("inbox", {}, { ...NEWEST, limit: NEWEST.limit + 1, before });
  const page = items.slice(0, NEWEST.limit).map((item) => arrivalView(ctx, item));
  return { arrivals: await Promise.all(page), more: items.length > NEWEST.limit };
}
