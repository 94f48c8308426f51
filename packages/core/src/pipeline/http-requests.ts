/**
 * HTTP requests for a plugin. Any gateway may get one, so events are stored without the account's
 * lease, and an event tells the lease's holder.
 */
import { type Channel, passRequest, type RequestOutcome } from "@forkline/sdk";
import type { LiveAccount } from "../channels/accounts.ts";
import { CALL_TIMEOUT } from "../channels/calls.ts";
import type { ChannelRuntime } from "../kernel/context.ts";
import type { InboundEvent, InboxItem } from "../records/inputs.ts";
import { DAY } from "../support/time.ts";
import { withTimeout } from "../support/wait.ts";
import { inboxItem, receiverFor } from "./intake/event.ts";
import { storeAndWake } from "./intake/store-event.ts";

/**
 * A signed request can be replayed after its inbox row has been pruned. The message's link is kept
 * for good. Only a message with a recent time of its own may reuse a linked id.
 */
async function isOldReplay(
  { store, now }: ChannelRuntime,
  { id, event }: InboxItem,
): Promise<boolean> {
  if (event?.kind !== "message" || (event.message.sentAt ?? 0) > now() - DAY) return false;
  return (await store.get("links", id)) !== undefined;
}

/** A gateway that does not hold the account opens a channel for requests alone, and keeps it. */
async function channelForRequests(account: LiveAccount): Promise<Channel | undefined> {
  if (account.api) return account.api;
  account.requestsApi ??= account.open?.().catch((error: unknown) => {
    account.requestsApi = undefined;
    throw error;
  });
  return account.requestsApi;
}

/** Rejects if the plugin throws or hangs. */
export function handleRequest(
  runtime: ChannelRuntime,
  account: LiveAccount,
  request: Request,
): Promise<RequestOutcome> {
  const storeUnlessReplayed = async (event: InboundEvent): Promise<void> => {
    const item = inboxItem(account, event, runtime.now());
    if (!(await isOldReplay(runtime, item))) await storeAndWake(runtime, item);
  };
  // One request's events are stored in the order in which they are reported.
  let stored = Promise.resolve();
  const receiver = receiverFor((event) => {
    stored = stored.then(() => storeUnlessReplayed(event));
    return runtime.activity.track(stored);
  });
  return withTimeout(CALL_TIMEOUT, undefined, async () => {
    const channel = await channelForRequests(account);
    if (channel) return passRequest(channel, request, receiver);
    return { kind: "not-stored", error: new Error("The account is not running") } as const;
  });
}
