/** Waiting for deliveries. */
import { accountOf } from "../channels/accounts.ts";
import type { Runtime } from "../kernel/context.ts";
import { type Address, placeKey } from "../records/route.ts";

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
