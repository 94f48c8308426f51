/** Delivers due parts: in order within a place, at the platform's pace, for as long as it takes. */
import { type Channel, DeliveryError, reasonOf } from "@forkline/sdk";
import { ruleAt } from "../access/rules.ts";
import { accountOf, type Core } from "../core.ts";
import { type Address, accountKey, chatKey, placeKey } from "../records/route.ts";
import type { Part } from "../records/work.ts";
import { Loops } from "../support/loops.ts";
import { backOff, sleep, TimedOut, within } from "../support/wait.ts";
import { aim } from "./aim.ts";
import { attempt } from "./attempt.ts";
import { type Bucket, Pacer } from "./pacer.ts";
import { conclude, record } from "./receipt.ts";

/** With the back-off, an outage is sat out for about a day, and a doubtful send for six minutes. */
const MOST_FAILURES = { "not-sent": 1600, unknown: 14, crashed: 4 };

export class Outbox {
  readonly #core: Core;
  readonly #lanes: Loops;
  readonly #pacer = new Pacer(() => performance.now());
  /** The outbox outlives the engine's own signal, so that a clean stop lets sends finish. */
  readonly #stopping = new AbortController();
  /** Parts whose send or edit may have reached the platform without a receipt. */
  readonly #uncertain = new Set<string>();
  readonly #failures = new Map<string, Partial<typeof MOST_FAILURES>>();
  readonly #inFlight = new Map<Promise<unknown>, string>();

  constructor(core: Core) {
    this.#core = core;
    const { log, activity } = core;
    this.#lanes = new Loops({ log, activity, signal: this.#stopping.signal }, (key) =>
      this.#step(key),
    );
    core.journal.on("parts", (part) => part.placeKey && this.#lanes.wake(part.placeKey));
  }

  /** Call once, before any account opens. What an earlier run left due may have been sent by it. */
  async recover(): Promise<void> {
    for (const part of await this.#core.store.find("parts", { state: "due" })) {
      this.#uncertain.add(part.id);
    }
  }

  /** Call when an account has opened. */
  async wake(): Promise<void> {
    for (const part of await this.#core.store.find("parts", { state: "due" })) {
      this.#lanes.wake(part.placeKey);
    }
  }

  delivered(address: Address): Promise<void> {
    return this.#lanes.ended(placeKey(address));
  }

  /** A person can answer a message before its receipt is in. This waits, briefly, for receipts. */
  async receipts(chat: string): Promise<void> {
    const calls = [...this.#inFlight].flatMap(([call, key]) => (key === chat ? [call] : []));
    if (calls.length > 0) await within(2000, undefined, () => Promise.all(calls)).catch(() => {});
  }

  async stop(graceMs: number): Promise<void> {
    await within(graceMs, undefined, () => this.#lanes.ended()).catch(() => {});
    this.#stopping.abort();
  }

  #buckets({ route }: Part): Bucket[] {
    const paced = ruleAt(this.#core.config(), route, "pacing");
    const pace = paced ? accountOf(this.#core, route)?.plugin.limits.pace : undefined;
    const chatPace = route.place.chatType === "direct" ? pace?.direct : pace?.group;
    return [
      [chatKey(route), chatPace],
      [accountKey(route), pace?.account],
    ];
  }

  async #step(key: string): Promise<boolean> {
    const core = this.#core;
    const due = await core.store.find("parts", { placeKey: key, state: "due" }, { limit: 3 });
    // The edit of a preview gives way to anything else.
    const part = due.find(({ preview, messageId }) => !(preview && messageId)) ?? due[0];
    const api = part && accountOf(core, part.route)?.api;
    if (!part || !api) return false;

    const looksRight = (part.removed && !part.messageId) || part.revision === part.shownRevision;
    if (looksRight && !this.#uncertain.has(part.id)) {
      await conclude(core, part, { state: "shown" });
      return true;
    }
    const buckets = this.#buckets(part);
    const delay = this.#pacer.delay(buckets);
    if (delay > 0) {
      // The part is read again afterwards, so that only its newest revision goes out.
      await sleep(delay, this.#stopping.signal);
      return true;
    }
    this.#pacer.take(buckets);
    const delivery = this.#deliver(api, part);
    this.#inFlight.set(delivery, chatKey(part.route));
    await sleep(
      await delivery.finally(() => this.#inFlight.delete(delivery)),
      this.#stopping.signal,
    );
    return true;
  }

  /** Gives the time to wait before the lane's next step. */
  async #deliver(api: Channel, part: Part): Promise<number> {
    const outbound = await aim(this.#core, part);
    const uncertain = this.#uncertain.has(part.id);
    // In doubt from now until the receipt is stored, unless the platform says that it took nothing.
    this.#uncertain.add(part.id);
    const result = await attempt(this.#core, api, part, outbound, uncertain).then(
      (receipt) => ({ receipt }),
      (error: unknown) => ({ error }),
    );
    if ("error" in result) return this.#failed(part, result.error, uncertain);
    await record(this.#core, part, outbound, result.receipt);
    this.#forget(part);
    return 0;
  }

  async #failed(part: Part, error: unknown, wasUncertain: boolean): Promise<number> {
    const core = this.#core;
    const known = DeliveryError.is(error) ? error : undefined;
    const kind = known?.kind ?? (error instanceof TimedOut ? "unknown" : "crashed");
    const fields = { place: part.placeKey, kind, error };
    if (!wasUncertain && (kind === "rate-limited" || kind === "not-sent"))
      this.#uncertain.delete(part.id);
    if (kind === "rate-limited") {
      core.log.debug(fields, "Waiting out a rate limit");
      this.#pacer.hold(chatKey(part.route), Math.max(known?.retryAfterMs || 1000, 10));
      return 0;
    }
    if (kind === "not-sent" || kind === "unknown" || kind === "crashed") {
      const failures = this.#failures.get(part.id) ?? {};
      const count = (failures[kind] ?? 0) + 1;
      this.#failures.set(part.id, { ...failures, [kind]: count });
      if (count < MOST_FAILURES[kind]) {
        core.log.warn(fields, "A message was not delivered, and will be tried again");
        return backOff(count);
      }
    }
    core.log.error(fields, "A message cannot be delivered");
    await conclude(core, part, { state: "failed", failure: core.redact(reasonOf(error)) });
    this.#forget(part);
    return 0;
  }

  #forget({ id }: Part): void {
    this.#uncertain.delete(id);
    this.#failures.delete(id);
  }
}
