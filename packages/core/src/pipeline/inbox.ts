/** One account's inbox: stores each event, and then handles it once, in order within its chat. */
import type { InboundMessage } from "@forkline/sdk";
import type { MessageRate } from "../access/message-rate.ts";
import type { ChannelRuntime, DecisionContext } from "../kernel/context.ts";
import type { Decision } from "../kernel/decision.ts";
import { attemptDecision, withCleanUp } from "../kernel/effects.ts";
import { Loops } from "../kernel/loops.ts";
import { expectRow, update } from "../ports/changes.ts";
import { Conflict } from "../ports/store.ts";
import type { InboundEvent, InboxItem } from "../records/inputs.ts";
import { type AccountRef, accountKey } from "../records/route.ts";
import { FairLimiter } from "../support/fair-limiter.ts";
import { CATCH_UP_RETRIES, CatchUp } from "./intake/catch-up.ts";
import { apologise, decide } from "./intake/decide.ts";
import { handledFields } from "./intake/decisions.ts";
import { inboxItem } from "./intake/event.ts";
import { nextItem } from "./intake/next-item.ts";
import { screenItem, storeItem } from "./intake/store-event.ts";

const MOST_FAILURES = 3;
const QUIET_CHATS_AT_ONCE = 4;

export interface InboxOptions {
  account: AccountRef;
  /** Shared by all accounts, since the limit is for a person. */
  rate: MessageRate;
  /** Waits until what is being sent to a chat has its links. */
  awaitReceipts(chat: string): Promise<void>;
}

export class Inbox {
  readonly #runtime: ChannelRuntime;
  readonly #options: InboxOptions;
  readonly #chats: Loops;
  readonly #catchUp: CatchUp;
  readonly #quietChats = new FairLimiter(() => QUIET_CHATS_AT_ONCE);
  /** The screening of the latest event. Each waits for the one before, so they are stored in order. */
  #screening: Promise<unknown> = Promise.resolve();
  #screeningMissed: Promise<unknown> = Promise.resolve();

  /** `runtime` must hold the account's lease. */
  constructor(runtime: ChannelRuntime, options: InboxOptions) {
    this.#runtime = runtime;
    this.#options = options;
    this.#chats = new Loops(runtime, (chat) => this.#step(chat));
    this.#catchUp = new CatchUp(runtime, options.account, (message) => this.#storeMissed(message));
  }

  /** Resolves once the event is stored. */
  async receive(event: InboundEvent): Promise<void> {
    const item = inboxItem(this.#options.account, event, this.#runtime.now());
    const screened = this.#screening.then(() => screenItem(this.#runtime, item));
    const stored = screened
      .then((safe) => storeItem(this.#runtime, safe))
      .then(() => this.wake(item.chatKey));
    // A move changes who is allowed in its chat, so what follows is screened once it is handled.
    const handled = (): Promise<void> => this.#chats.ended(item.chatKey);
    this.#screening = (event.kind === "move" ? stored.then(handled) : screened).catch(() => {});
    await stored;
  }

  /** Catching up runs inside a chat's loop, which `receive` may be waiting for, so it goes around that. */
  async #storeMissed(message: InboundMessage): Promise<void> {
    const item = inboxItem(
      this.#options.account,
      { kind: "message", message },
      this.#runtime.now(),
    );
    const screened = this.#screeningMissed.then(() =>
      screenItem(this.#runtime, item, CATCH_UP_RETRIES),
    );
    this.#screeningMissed = screened.catch(() => {});
    await screened.then((safe) => storeItem(this.#runtime, safe));
    this.wake(item.chatKey);
  }

  wake(chat: string): void {
    this.#chats.wake(chat);
  }

  /** Looks for what the account has missed, and for what an earlier owner left unhandled. */
  async connected(): Promise<void> {
    const { store, signal } = this.#runtime;
    const unread = await this.#catchUp.reset();
    const where = { state: "new", accountKey: accountKey(this.#options.account) } as const;
    for (const item of await store.find("inbox", where)) this.wake(item.chatKey);
    // Quiet chats are read a few at a time. A new message wakes its chat at once, past this limiter.
    const read = (chat: string): Promise<void> =>
      this.#quietChats.run(chat, signal, () => {
        this.wake(chat);
        return this.#chats.ended(chat);
      });
    await Promise.allSettled([this.#catchUp.newChatsRead, ...unread.map(read)]);
  }

  ended(): Promise<void> {
    return this.#chats.ended();
  }

  async #step(chat: string): Promise<boolean> {
    const runtime = this.#runtime;
    if (await this.#catchUp.readIfUnread(chat)) return true;
    const item = await nextItem(runtime, chat, this.#catchUp.isSupported);
    if (!item) return false;
    await this.#options.awaitReceipts(chat);
    try {
      await this.#handle(item);
      return true;
    } catch (error) {
      if (error instanceof Conflict || runtime.signal.aborted) throw error;
      // The count is stored, so a time in which nothing can be stored does not count as failures.
      await runtime.commit([update("inbox", item.id, { failures: (item.failures ?? 0) + 1 })]);
      throw error;
    }
  }

  async #handle(item: InboxItem): Promise<void> {
    const runtime = this.#runtime;
    const decideItem = (ctx: DecisionContext): Promise<Decision> =>
      (item.failures ?? 0) < MOST_FAILURES
        ? decide(ctx, this.#options.rate, item)
        : apologise(ctx, item);
    const waiter = { waiterId: item.id, loopKey: item.chatKey };
    const attempt = await attemptDecision(runtime, waiter, decideItem);
    if (attempt.state === "waiting") return runtime.commit(attempt.changes, { repeatable: true });

    const { explanation: outcome, conversationId } = attempt.value;
    const changes = await withCleanUp(runtime, item.id, [
      expectRow("inbox", item.id, { state: "new" }),
      update("inbox", item.id, await handledFields(runtime, attempt.value)),
      ...attempt.value.changes,
    ]);
    // Until something is sent, the stored event is enough to make the same decision again.
    const sends = changes.some((change) => change.op === "emit" && change.name === "partDue");
    await runtime.commit(changes, { repeatable: !sends });
    runtime.log.debug({ message: item.id, conversationId }, outcome);
  }
}
