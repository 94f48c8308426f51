/** Retrying and dismissing what the outbox has given up on. Both take a whole answer, never one part. */
import { identifyAgain } from "../access/identify.ts";
import { policyAt } from "../access/rules.ts";
import { accountOf } from "../channels/accounts.ts";
import type { Context } from "../kernel/context.ts";
import type { OperatorResult } from "../kernel/decision.ts";
import { type Change, emit } from "../kernel/events.ts";
import { expectRow, update } from "../ports/changes.ts";
import type { Part } from "../records/messages.ts";
import { accountKey, type Route } from "../records/route.ts";
import { ownValue } from "../support/objects.ts";
import { notice, wakeOutbox } from "./compose.ts";
import { failureNoticeSlot } from "./file-parts.ts";

const NOT_FAILED: OperatorResult = {
  kind: "missing",
  reason: "That delivery is not among the failed ones.",
};

/** The parts that a part's turn has for the same place, in the order in which they are sent. */
export async function partsSentWith({ store }: Context, part: Part): Promise<Part[]> {
  const parts = await store.find("parts", { turnId: part.turnId });
  return parts.filter(({ placeKey }) => placeKey === part.placeKey);
}

async function failedWith(ctx: Context, partId: string): Promise<Part[]> {
  const part = await ctx.store.get("parts", partId);
  if (part?.state !== "failed") return [];
  return (await partsSentWith(ctx, part)).filter(({ state }) => state === "failed");
}

/** Why an old message must not go to its route today, or undefined if it may. */
export async function whyNotToRetry(ctx: Context, route: Route): Promise<string | undefined> {
  const { id, name, identity } = route.person;
  if (!accountOf(ctx, route)) return `The account ${accountKey(route)} has left the config.`;
  if (policyAt(ctx.config(), route) === "disabled") return "That chat is disabled in the config.";
  // A job that speaks in a group is for no one person.
  if (identity === undefined) return undefined;
  const person = await identifyAgain(ctx, route);
  if (!person) return `${name} has no access there.`;
  if (person.id === id || route.place.chatType !== "direct") return undefined;
  const listedAs = (await ctx.store.get("profiles", id))?.name;
  const hasPassedOn = ownValue(ctx.config().people, listedAs) !== undefined;
  return hasPassedOn ? `That chat is no longer ${listedAs}'s.` : undefined;
}

const leaveFailed = ({ id }: Part, fields: Partial<Part>): Change[] => [
  expectRow("parts", id, { state: "failed" }),
  update("parts", id, fields),
];

/** Makes a failed part due again with the failed parts around it. The outbox sends them in order. */
export async function retryDelivery(ctx: Context, partId: string): Promise<OperatorResult> {
  const parts = await failedWith(ctx, partId);
  if (parts.length === 0) return NOT_FAILED;
  const changes: Change[] = [];
  for (const part of parts) {
    const reason = await whyNotToRetry(ctx, part.route);
    if (reason) return { kind: "refused", reason: `Nothing was sent. ${reason}` };
    changes.push(...leaveFailed(part, { state: "due", failure: undefined }), wakeOutbox(part));
  }
  // "I could not send" would be untrue beside the file. It comes again if the file fails again.
  for (const part of parts.filter(({ file }) => file)) {
    changes.push(...(await notice(ctx, failureNoticeSlot(part), "")));
  }
  return { kind: "done", changes: [...changes, emit("deliveryRetried", { partId })] };
}

/** The parts are kept, so that their message or job still reads as undelivered. */
export async function dismissDelivery(ctx: Context, partId: string): Promise<OperatorResult> {
  const parts = await failedWith(ctx, partId);
  if (parts.length === 0) return NOT_FAILED;
  const changes = parts.flatMap((part) => leaveFailed(part, { state: "dismissed" }));
  return { kind: "done", changes };
}
