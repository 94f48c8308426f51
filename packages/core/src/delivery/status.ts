/** Waiting for deliveries, and retrying those that failed. */
import { accountOf } from "../channels/accounts.ts";
import type { Context, Runtime } from "../kernel/context.ts";
import { type Change, emit } from "../kernel/events.ts";
import { update } from "../ports/changes.ts";
import { type Address, placeKey } from "../records/route.ts";
import { wakeOutbox } from "./compose.ts";

/** Resolves once a place has no part left to deliver, or at once if its account is not running. */
export function untilDelivered(
  runtime: Pick<Runtime, "store" | "events" | "accounts">,
  at: Address,
  signal: AbortSignal,
): Promise<void> {
  const where = { placeKey: placeKey(at), state: "due" } as const;
  const isDelivered = async (): Promise<boolean> =>
    (accountOf(runtime, at)?.health.state ?? "stopped") === "stopped" ||
    (await runtime.store.count("parts", where)) === 0;
  const isHere = (event: { placeKey: string }): boolean => event.placeKey === where.placeKey;
  return runtime.events.until("partSettled", isHere, isDelivered, signal);
}

/** Makes a failed part due again. Returns no changes if there is no such failed part. */
export async function retryDelivery({ store }: Context, partId: string): Promise<Change[]> {
  const part = await store.get("parts", partId);
  if (part?.state !== "failed") return [];
  return [
    update("parts", partId, { state: "due", failure: undefined }),
    wakeOutbox(part),
    emit("deliveryRetried", { partId }),
  ];
}
