/** Runs one account while its lease is held: its connection, its inbox and its outbox. */
import { once } from "node:events";
import type { MessageRate } from "../access/message-rate.ts";
import type { LiveAccount } from "../channels/accounts.ts";
import { followAccount, reportAccount } from "../channels/standby.ts";
import { supervise } from "../channels/supervisor.ts";
import { Outbox } from "../delivery/outbox.ts";
import { asOwner } from "../kernel/commit.ts";
import type { ChannelRuntime } from "../kernel/context.ts";
import { accountResource } from "../kernel/resources.ts";
import { type Lease, LeaseLost } from "../ports/store.ts";
import type { InboundEvent } from "../records/inputs.ts";
import { accountKey } from "../records/route.ts";
import { backOff, sleep, waitAtMost } from "../support/wait.ts";
import { Inbox } from "./inbox.ts";
import { receiverFor } from "./intake/event.ts";
import { mayJoin } from "./intake/invitations.ts";

export interface AccountOptions {
  rate: MessageRate;
  /** Called when the account can never connect: it met a `SetupError`, or the engine has stopped. */
  ended(): void;
  /** Called once the engine is stopping. Resolves with the time that sends may still take. */
  graceForSends(): Promise<number>;
}

/** Passes the events that concern an account to its loops. Returns a function that stops that. */
function connectLoops(
  runtime: ChannelRuntime,
  key: string,
  inbox: Inbox,
  outbox: Outbox,
): () => void {
  const { events } = runtime;
  const listeners = [
    events.on("accountOpened", (event) => {
      if (event.accountKey === key) inBackground(runtime, outbox.wakeAll());
    }),
    events.on("partDue", (event) => event.accountKey === key && outbox.wake(event.placeKey)),
    // Before the account has opened its capabilities are unknown, and connecting looks for such items.
    events.on("inboxItemDue", (event) => {
      if (event.accountKey === key && !runtime.accounts.get(key)?.isOpening) {
        inbox.wake(event.chatKey);
      }
    }),
    events.on("typing", (at) => accountKey(at) === key && outbox.showTyping(at)),
    events.on("effectEnded", ({ loopKey }) => loopKey.startsWith(`${key}/`) && inbox.wake(loopKey)),
  ];
  return () => {
    for (const remove of listeners) remove();
  };
}

function inBackground({ activity, log }: ChannelRuntime, work: Promise<void>): void {
  activity.track(work).catch((error: unknown) => log.error({ error }, "Could not read the store"));
}

async function runOwnedAccount(
  runtime: ChannelRuntime,
  account: LiveAccount,
  { rate, ended, graceForSends }: AccountOptions,
): Promise<void> {
  const { activity, signal, lease } = runtime;
  const isLost = (): boolean => lease?.lost?.aborted === true;
  const outbox = new Outbox(runtime, account);
  const awaitReceipts = (chat: string): Promise<void> => outbox.awaitReceipts(chat);
  const inbox = new Inbox(runtime, { account, rate, awaitReceipts });
  await outbox.recover();
  const disconnectLoops = connectLoops(runtime, accountKey(account), inbox, outbox);

  const stopReporting = runtime.peers && reportAccount(runtime, account);
  const receive = (event: InboundEvent): Promise<void> => activity.track(inbox.receive(event));
  const connection = new AbortController();
  const supervisor = supervise(runtime, account, connection.signal, {
    connected: () => inBackground(runtime, inbox.connected()),
    mayJoin: (invitation) => mayJoin(runtime, account, invitation),
    ...receiverFor(receive),
  }).finally(() => isLost() || ended());

  if (!signal.aborted) await once(signal, "abort");
  if (isLost()) {
    // What the plugin holds in memory goes stale, so the channel is opened anew next time.
    account.api = undefined;
  } else {
    await waitAtMost(await graceForSends(), () => inbox.ended().then(() => outbox.ended()));
  }
  outbox.stop();
  // The connection closes last, because some platforms send through it.
  connection.abort();
  await supervisor;
  stopReporting?.();
  disconnectLoops();
}

/** Waits for the account's lease, and meanwhile follows what its holder reports. */
async function acquireAccount(runtime: ChannelRuntime, account: LiveAccount): Promise<Lease> {
  const { peers, signal, log } = runtime;
  const resource = accountResource(account);
  if (!peers) return runtime.acquire(resource, signal);
  const lease = await peers.tryAcquire(resource);
  if (lease) return lease;
  log.info({ account: accountKey(account) }, "Standing by");
  const stopFollowing = followAccount(runtime, account);
  return runtime.acquire(resource, signal).finally(stopFollowing);
}

/** Runs the account whenever this gateway can have its lease, until the engine has stopped. */
export async function runAccount(
  runtime: ChannelRuntime,
  account: LiveAccount,
  options: AccountOptions,
): Promise<void> {
  for (let failures = 1; !runtime.signal.aborted; ) {
    try {
      const lease = await acquireAccount(runtime, account);
      await asOwner(runtime, lease, (owner) => runOwnedAccount(owner, account, options));
    } catch (error) {
      if (runtime.signal.aborted || error instanceof LeaseLost) continue;
      runtime.log.error({ account: accountKey(account), error }, "Could not read the store");
      await sleep(backOff(failures++), runtime.signal);
    }
  }
  options.ended();
}
