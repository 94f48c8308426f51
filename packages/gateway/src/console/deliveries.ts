/** What could not be sent, and what has become of a turn's messages. */
import {
  allRows,
  type Context,
  isGivenUp,
  oneLine,
  type Part,
  partsSentWith,
  whyNotToRetry,
} from "@forkline/core";
import { EXCERPT } from "./lists.ts";
import { nameOfPlace } from "./names.ts";
import type {
  DeliveriesView,
  DeliveryResult,
  DeliveryState,
  DeliveryView,
  FailureView,
} from "./page-views.ts";

const PAGE = 50;
/** A place's parts go out in order, so those that keep failing are among the oldest that are due. */
const MOST_DUE_READ = 1000;

const isWanted = ({ removed }: Part): boolean => !removed;

function stateOfParts(all: Part[]): DeliveryState {
  const parts = all.filter(isWanted);
  const lost = parts.find(isGivenUp);
  if (lost) return { status: "undelivered", problem: lost.failure };
  const due = parts.filter(({ state }) => state === "due");
  const problem = due.find(({ failure }) => failure)?.failure;
  if (due.length > 0) return { status: problem ? "retrying" : "sending", problem };
  return { status: parts.length > 0 ? "delivered" : "nothing-sent" };
}

export const deliveryOfTurn = async ({ store }: Context, turnId: string): Promise<DeliveryState> =>
  stateOfParts(await store.find("parts", { turnId }));

/** `key` is any part of the answer. */
export async function deliveryResult(ctx: Context, key: string): Promise<DeliveryResult> {
  const part = await ctx.store.get("parts", key);
  const parts = part ? await partsSentWith(ctx, part) : [];
  const isDismissed = parts.find(isGivenUp) && parts.every(({ state }) => state !== "failed");
  return isDismissed ? { status: "dismissed" } : stateOfParts(parts);
}

function failureView({ id, placeKey, at, plain, file, failure = "" }: Part): FailureView {
  const text = oneLine(file ? `[${file.name}] ${plain}` : plain, EXCERPT);
  return { id, at, place: placeKey, text, reason: failure };
}

const placeOf = (ctx: Context, { route }: Part): Promise<string> =>
  nameOfPlace(ctx, route, route.person.name);

/** The newest hundred failed parts, each by itself. */
export async function failureViews({ store }: Context): Promise<FailureView[]> {
  const parts = await store.find("parts", { state: "failed" }, { newestFirst: true, limit: 100 });
  return parts.map(failureView);
}

export async function retryingParts({ store }: Context): Promise<Part[]> {
  const due = await store.find("parts", { state: "due" }, { limit: MOST_DUE_READ });
  return due.filter(({ failure }) => failure);
}

async function deliveryView(ctx: Context, first: Part, parts: Part[]): Promise<DeliveryView> {
  return {
    ...failureView(first),
    key: (parts[0] ?? first).id,
    placeName: await placeOf(ctx, first),
    failedParts: parts.filter(({ state }) => state === "failed").length,
    allParts: parts.filter(isWanted).length,
    blocked: await whyNotToRetry(ctx, first.route),
  };
}

/** Each answer is listed once, at the position of its first failed part. */
export async function deliveriesView(ctx: Context, before?: string): Promise<DeliveriesView> {
  const failed: DeliveryView[] = [];
  let next: string | undefined;
  for await (const part of allRows(ctx, "parts", { state: "failed" }, before)) {
    const parts = await partsSentWith(ctx, part);
    if (parts.find(({ state }) => state === "failed")?.id !== part.id) continue;
    next = failed[PAGE - 1]?.id;
    if (next) break;
    failed.push(await deliveryView(ctx, part, parts));
  }
  const retrying = (await retryingParts(ctx))
    .slice(0, PAGE)
    .map(async (part) => ({ ...failureView(part), placeName: await placeOf(ctx, part) }));
  const total = await ctx.store.count("parts", { state: "failed" });
  return { failed, next, total, retrying: await Promise.all(retrying) };
}

/** The first failed part of each answer, the oldest first. */
export async function firstFailedParts(ctx: Context): Promise<string[]> {
  const firsts = new Map<string, string>();
  for await (const { id, turnId, placeKey } of allRows(ctx, "parts", { state: "failed" })) {
    const answer = `${turnId} ${placeKey}`;
    firsts.delete(answer);
    firsts.set(answer, id);
  }
  return [...firsts.values()].reverse();
}
