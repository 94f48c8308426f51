import type { Channel, Receiver } from "./channel.ts";

/** The largest body of a request where a plugin declares no `limits.requestBytes`. */
export const DEFAULT_REQUEST_BYTES = 1024 * 1024;

/** What came of passing a request to a channel. */
export type RequestOutcome =
  | { kind: "answered"; response: Response }
  /** An event could not be stored, so the platform must not be told that it has arrived. */
  | { kind: "not-stored"; error: unknown };

/**
 * For hosts: calls `handleRequest`, and waits for every event that it has reported, whether or not
 * the plugin did.
 */
export async function passRequest(
  channel: Channel,
  request: Request,
  receiver: Receiver,
): Promise<RequestOutcome> {
  const errors: unknown[] = [];
  const storing: Promise<unknown>[] = [];
  const watched = Object.entries(receiver).map(([name, report]) => [
    name,
    (event: never): Promise<void> => {
      const stored = (async () => report(event))();
      storing.push(stored.catch((error: unknown) => errors.push(error)));
      return stored;
    },
  ]);
  const [result] = await Promise.allSettled([
    (async () => channel.handleRequest?.(request, Object.fromEntries(watched)))(),
  ]);
  for (const stored of storing) await stored;
  if (errors.length > 0) return { kind: "not-stored", error: errors[0] };
  if (result.status === "rejected") throw result.reason;
  // A plugin's own copy of undici makes responses of another class.
  if (typeof result.value?.arrayBuffer === "function") {
    return { kind: "answered", response: result.value };
  }
  throw new TypeError("handleRequest must return a Response");
}
