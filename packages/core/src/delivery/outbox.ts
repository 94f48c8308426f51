/** Delivers one account's due parts: in order within a place, and at the platform's pace. */
import { type Channel, DeliveryError, type Limits, reasonOf } from "@forkline/sdk";
import { ruleAt } from "../access/rules.ts";
import type { LiveAccount } from "../channels/accounts.ts";
import type { Runtime } from "../kernel/context.ts";
import { Loops } from "../kernel/loops.ts";
import { update } from "../ports/changes.ts";
import { LeaseLost } from "../ports/store.ts";
import type { Part } from "../records/messages.ts";
import { type Address, accountKey, chatKey } from "../records/route.ts";
import { backOff, sleep, TimedOut, waitAtMost } from "../support/wait.ts";
import { attemptWrite, type Receipt } from "./attempt.ts";
import { bucketsForPart, bucketsForTyping, isPreviewEdit } from "./buckets.ts";
import { tellFileFailed } from "./file-parts.ts";
import { type Bucket, Pacer } from "./pacer.ts";
import { isPlain, planWrite, type Write } from "./plan.ts";
import { recordReceipt, setPartState } from "./receipt.ts";

/** With the back-off, an outage is retried for about a day, and a doubtful send for six minutes. */
const MOST_FAILURES = { "not-sent": 1600, unknown: 14, crashed: 4, "upload-hung": 3 };
/** From this many failed attempts on, the console shows that a part keeps failing. */
const FAILURES_TO_REPORT = 3;
/** How many of a place's due parts are looked at to find one that need not wait. */
const LOOK_AHEAD = 6;
const RECEIPT_WAIT_MS = 2000;
/** A takeover can be quicker than the last owner's last write, which has to arrive to be found. */
const LAST_WRITE_MS = 1000;

const pauseFor = (error: DeliveryError): number => Math.max(error.retryAfterMs || 1000, 10);

export class Outbox {
  readonly #runtime: Runtime;
  readonly #account: LiveAccount;
  readonly #places: Loops;
  readonly #pacer = new Pacer(() => performance.now());
  /** Aborts later than the engine's own signal, so that a clean stop lets sends finish. */
  readonly #stopping = new AbortController();
  /** The ids of parts whose last write may have reached the platform without a receipt. */
  readonly #inDoubt = new Set<string>();
  readonly #failures = new Map<string, Partial<typeof MOST_FAILURES>>();
  /** The writes that are under way, each with its chat's key. */
  readonly #inFlight = new Map<Promise<unknown>, string>();
  /** For each place that waits for its pace, a way to end that wait when a new part falls due. */
  readonly #paceWaits = new Map<string, AbortController>();

  /** `runtime` must hold the account's lease. */
  constructor(runtime: Runtime, account: LiveAccount) {
    this.#runtime = runtime;
    this.#account = account;
    const { log, activity } = runtime;
    this.#places = new Loops({ log, activity, signal: this.#stopping.signal }, (place) =>
      this.#step(place),
    );
  }

  /** Call once, before the account opens. What an earlier owner left due may have been sent by it. */
  async recover(): Promise<void> {
    for (const part of await this.#dueParts()) this.#inDoubt.add(part.id);
    const { peers, signal } = this.#runtime;
    if (peers && this.#inDoubt.size > 0) await sleep(LAST_WRITE_MS, signal);
  }

  async wakeAll(): Promise<void> {
    for (const part of await this.#dueParts()) this.wake(part.placeKey);
  }

  wake(place: string): void {
    this.#paceWaits.get(place)?.abort();
    this.#places.wake(place);
  }

  /** Shows that the assistant is writing, unless the platform's limits leave no room for that. */
  async showTyping(at: Address): Promise<void> {
    const { api } = this.#account;
    const buckets = bucketsForTyping(this.#pacesAt(at), at);
    if (!api?.typing || this.#pacer.delay(buckets) > 0) return;
    this.#pacer.take(buckets);
    try {
      await api.typing(at.place);
    } catch (error) {
      this.#runtime.log.debug({ error }, "Could not show typing");
      if (DeliveryError.is(error) && error.kind === "rate-limited") {
        this.#pacer.hold(chatKey(at), pauseFor(error));
      }
    }
  }

  /** Waits briefly for the receipts of a chat's writes, since a person can reply before one is in. */
  async awaitReceipts(chat: string): Promise<void> {
    const writes = [...this.#inFlight].flatMap(([write, key]) => (key === chat ? [write] : []));
    if (writes.length > 0) await waitAtMost(RECEIPT_WAIT_MS, () => Promise.all(writes));
  }

  ended(): Promise<void> {
    return this.#places.ended();
  }

  stop(): void {
    this.#stopping.abort();
    for (const wait of this.#paceWaits.values()) wait.abort();
  }

  async #dueParts(): Promise<Part[]> {
    const due = await this.#runtime.store.find("parts", { state: "due" });
    return due.filter(({ route }) => accountKey(route) === accountKey(this.#account));
  }

  #pacesAt(at: Address): Limits["pace"] {
    const isPaced = ruleAt(this.#runtime.config(), at, "pacing");
    return isPaced ? this.#account.plugin.limits.pace : undefined;
  }

  #buckets(part: Part): Bucket[] {
    const hasOwnEditLimit = this.#account.plugin.limits.pace?.edits !== undefined;
    return bucketsForPart(this.#pacesAt(part.route), hasOwnEditLimit, part);
  }

  #needsNoWrite(part: Part): boolean {
    const showsItsFile = part.upload && part.messageId && part.revision === part.shownRevision;
    if (showsItsFile) return true;
    if (this.#inDoubt.has(part.id)) return false;
    return part.removed ? !part.messageId : part.revision === part.shownRevision && !isPlain(part);
  }

  async #step(place: string): Promise<boolean> {
    const { api } = this.#account;
    if (!api) return false;
    const paceWait = new AbortController();
    this.#paceWaits.set(place, paceWait);
    try {
      const where = { placeKey: place, state: "due" } as const;
      const due = await this.#runtime.store.find("parts", where, { limit: LOOK_AHEAD });
      const settled = due.find((part) => this.#needsNoWrite(part));
      if (settled) await setPartState(this.#runtime, settled, { state: "shown" });
      else if (due.length > 0) await this.#writeNext(api, due, paceWait.signal);
      return due.length > 0;
    } finally {
      this.#paceWaits.delete(place);
    }
  }

  /** New messages keep their order. Edits may be overtaken, and the edit of a preview goes last. */
  async #writeNext(api: Channel, due: Part[], paceWait: AbortSignal): Promise<void> {
    const firstPost = due.find((part) => !part.messageId || isPlain(part));
    const candidates = due
      .filter((part) => part === firstPost || (part.messageId && !isPlain(part)))
      .sort((a, b) => Number(isPreviewEdit(a)) - Number(isPreviewEdit(b)));
    const part = candidates.find((each) => this.#delayOf(each) === 0);
    // The parts are read again after the wait, so that only their newest revisions go out.
    if (!part) return this.#awaitPace(candidates, paceWait);

    this.#pacer.take(this.#buckets(part));
    const delivery = this.#deliver(api, part);
    this.#inFlight.set(delivery, chatKey(part.route));
    const retryInMs = await delivery.finally(() => this.#inFlight.delete(delivery));
    await sleep(retryInMs, this.#stopping.signal);
  }

  #delayOf(part: Part): number {
    return this.#pacer.delay(this.#buckets(part));
  }

  /** Waits until one of the parts may go. Another place can take the account's room meanwhile. */
  async #awaitPace(parts: Part[], signal: AbortSignal): Promise<void> {
    while (!signal.aborted) {
      const delay = Math.min(...parts.map((part) => this.#delayOf(part)));
      if (delay === 0) return;
      await sleep(delay, signal);
    }
  }

  /** Returns the time to wait before the place's next write. */
  async #deliver(api: Channel, part: Part): Promise<number> {
    const write = await planWrite(this.#runtime, part);
    const wasInDoubt = this.#inDoubt.has(part.id);
    this.#inDoubt.add(part.id);
    let receipt: Receipt;
    try {
      const runtime = { ...this.#runtime, signal: this.#stopping.signal };
      receipt = await attemptWrite(runtime, api, part, write, wasInDoubt);
    } catch (error) {
      // An upload that was aborted by a stop stays due, for the account's next owner.
      if (part.file && this.#stopping.signal.aborted) return 0;
      this.#runtime.lease?.confirm?.();
      return this.#failed(part, error, wasInDoubt);
    }
    await this.#storeReceipt(part, write, receipt);
    this.#forget(part);
    return 0;
  }

  /** Holds on to a receipt until the store takes it. Dropping it would send the message again. */
  async #storeReceipt(part: Part, write: Write, receipt: Receipt): Promise<void> {
    for (let attempt = 1; ; attempt++) {
      try {
        return await recordReceipt(this.#runtime, part, write, receipt);
      } catch (error) {
        if (this.#stopping.signal.aborted || error instanceof LeaseLost) throw error;
        const fields = { place: part.placeKey, error };
        this.#runtime.log.error(fields, "A receipt could not be stored, and will be tried again");
        await sleep(backOff(attempt, 250, 5000), this.#stopping.signal);
      }
    }
  }

  async #failed(part: Part, error: unknown, wasInDoubt: boolean): Promise<number> {
    const { log, redact } = this.#runtime;
    const known = DeliveryError.is(error) ? error : undefined;
    const ifTimedOut = part.file ? "upload-hung" : "unknown";
    const kind = known?.kind ?? (error instanceof TimedOut ? ifTimedOut : "crashed");
    const fields = { place: part.placeKey, kind, error };
    const failure = redact(reasonOf(error));
    const tookNothing = kind === "rate-limited" || kind === "not-sent";
    if (tookNothing && !wasInDoubt) this.#inDoubt.delete(part.id);
    if (known?.kind === "rate-limited") {
      log.debug(fields, "Waiting out a rate limit");
      const [key = ""] = this.#buckets(part)[0] ?? [];
      this.#pacer.hold(key, pauseFor(known));
      return 0;
    }
    if (kind === "not-sent" || kind === "unknown" || kind === "crashed" || kind === "upload-hung") {
      const failures = this.#failures.get(part.id) ?? {};
      const count = (failures[kind] ?? 0) + 1;
      this.#failures.set(part.id, { ...failures, [kind]: count });
      if (count < MOST_FAILURES[kind]) {
        log.warn(fields, "A message was not delivered, and will be tried again");
        if (count >= FAILURES_TO_REPORT && failure !== part.failure) {
          await this.#runtime.commit([update("parts", part.id, { failure })], { repeatable: true });
        }
        return backOff(count);
      }
    }
    log.error(fields, "A message cannot be delivered");
    const told = await tellFileFailed(this.#runtime, part, failure);
    await setPartState(this.#runtime, part, { state: "failed", failure }, told);
    this.#forget(part);
    return 0;
  }

  #forget({ id }: Part): void {
    this.#inDoubt.delete(id);
    this.#failures.delete(id);
  }
}
