/**
 * Decides which gateway runs a conversation, where several share the store. All of them hear of new
 * work. One claims it only once it has room for a model call, so work goes to whichever has room first.
 */
import { accountOf } from "../channels/accounts.ts";
import { asOwner } from "../kernel/commit.ts";
import type { ModelRuntime } from "../kernel/context.ts";
import { accountResource, conversationResource } from "../kernel/resources.ts";
import type { Peers } from "../ports/store.ts";
import type { Input, Turn } from "../records/inputs.ts";
import type { Limiter } from "../support/fair-limiter.ts";
import { sleep } from "../support/wait.ts";

/** A turn that has not called the model by then is waiting for something else, and frees its slot. */
const RESERVED_MS = 500;
const UNKNOWN_ACCOUNT_WAIT_MS = 1000;

/** A slot of a limiter, taken ahead of its use. The first `run` uses it. */
interface Reservation extends Limiter {
  release(): void;
}

/** Rejects if the signal aborts first. */
function reserve(limiter: Limiter, party: string, signal: AbortSignal): Promise<Reservation> {
  return new Promise((resolve, reject) => {
    const hold = (): Promise<void> =>
      new Promise((release) => {
        let isUnused = true;
        const expiry = setTimeout(() => {
          isUnused = false;
          release();
        }, RESERVED_MS).unref();
        resolve({
          release,
          run(runParty, runSignal, work, weight) {
            if (!isUnused) return limiter.run(runParty, runSignal, work, weight);
            isUnused = false;
            clearTimeout(expiry);
            return work().finally(release);
          },
        });
      });
    limiter.run(party, signal, hold).catch(reject);
  });
}

/** Gives nothing for work that needs no call, or that is stopped while it waits for its slot. */
async function reserveCall(
  { store, limiters, events, signal }: ModelRuntime,
  work: Turn | Input,
): Promise<Reservation | undefined> {
  if (work.stopped || ("kind" in work && work.kind === "command")) return undefined;
  const waiting = new AbortController();
  const giveUp = (): void => waiting.abort();
  const stopListening = events.on("stopRequested", ({ conversationId }) => {
    if (conversationId === work.conversationId) giveUp();
  });
  signal.addEventListener("abort", giveUp);
  try {
    // Each kind of conversation is a party of its own, so that nobody waits behind their own jobs.
    const { kind } = (await store.get("conversations", work.conversationId)) ?? {};
    const party = `${kind} ${work.route.person.id}`;
    return await reserve(limiters.calls, party, waiting.signal).catch(() => undefined);
  } finally {
    stopListening();
    signal.removeEventListener("abort", giveUp);
  }
}

/** During an upgrade, only the gateways with the new config know a new account. */
async function isForAnother(
  runtime: ModelRuntime,
  peers: Peers,
  work: Turn | Input,
): Promise<boolean> {
  if (accountOf(runtime, work.route)) return false;
  return (await peers.holders([accountResource(work.route)])).size > 0;
}

async function tryStep(
  runtime: ModelRuntime,
  peers: Peers,
  conversationId: string,
  step: (owner: ModelRuntime) => Promise<boolean>,
): Promise<boolean | "held"> {
  const { store, signal } = runtime;
  // The queue is read first, so an input that becomes a turn between the reads is still found.
  const [queued] = await store.find("queue", { conversationId }, { limit: 1 });
  const [work = queued] = await store.find("turns", { conversationId });
  if (!work) return false;
  if (await isForAnother(runtime, peers, work)) {
    return sleep(UNKNOWN_ACCOUNT_WAIT_MS, signal).then(() => true);
  }
  const slot = await reserveCall(runtime, work);
  try {
    signal.throwIfAborted();
    const lease = await peers.tryAcquire(conversationResource(conversationId));
    if (!lease) return "held";
    const limiters = { ...runtime.limiters, ...(slot && { calls: slot }) };
    return await asOwner({ ...runtime, limiters }, lease, step);
  } finally {
    slot?.release();
  }
}

/** Runs one step of a conversation under its lease. Returns true if there may be more to do. */
export async function claimAndStep(
  runtime: ModelRuntime,
  conversationId: string,
  step: (owner: ModelRuntime) => Promise<boolean>,
): Promise<boolean> {
  const { peers, signal } = runtime;
  const outcome = peers ? await tryStep(runtime, peers, conversationId, step) : "held";
  if (outcome !== "held") return outcome;
  // This wait is also how the work of a gateway that dies is taken over.
  const lease = await runtime.acquire(conversationResource(conversationId), signal);
  if (!peers) return asOwner(runtime, lease, step);
  lease.release();
  return true;
}
