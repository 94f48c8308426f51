/** Stores what arrives before the platform is told so, and then handles it once, in order. */
import type { ButtonPress, InboundMessage } from "@forkline/sdk";
import { MessageRate } from "../access/message-rate.ts";
import { accountOf, type Core } from "../core.ts";
import { Conflict, insert, update } from "../ports/store.ts";
import { type AccountRef, accountKey } from "../records/route.ts";
import type { InboxItem } from "../records/work.ts";
import type { Decision } from "../routing/admit.ts";
import { FairLimiter } from "../support/fair-limiter.ts";
import { Loops } from "../support/loops.ts";
import { MINUTE } from "../support/time.ts";

import { CatchUp } from "./catch-up.ts";
import { apologise, decide } from "./decide.ts";
import { inboxItem } from "./event.ts";

const MOST_FAILURES = 3;
const QUIET_CHATS_AT_ONCE = 4;

export class Inbox {
  readonly #core: Core;
  readonly #chats: Loops;
  readonly #catchUp: CatchUp;
  readonly #rate = new MessageRate();
  readonly #quietChats = new FairLimiter(() => QUIET_CHATS_AT_ONCE);
  readonly #receipts: (chat: string) => Promise<void>;

  /** `receipts` waits until what is being sent to a chat has its links. */
  constructor(core: Core, receipts: (chat: string) => Promise<void>) {
    this.#core = core;
    this.#receipts = receipts;
    this.#chats = new Loops(core, (chat) => this.#step(chat));
    this.#catchUp = new CatchUp(core, (account, message) => this.message(account, message));
  }

  async message(account: AccountRef, message: InboundMessage): Promise<void> {
    const item = inboxItem(account, { message }, this.#core.clock.now());
    // One character past the limit is enough to refuse it by.
    const text = message.text.slice(0, this.#core.config().limits.messageCharacters + 1);
    const event = { message: { ...message, text } };
    if (await this.#store({ ...item, event })) return;
    // Ids start again when a bot is replaced. A true copy has the time of the first.
    const first = await this.#core.store.get("inbox", item.id);
    if (!message.sentAt || !first || Math.abs(first.at - item.at) <= MINUTE) return;
    await this.#store({ ...item, id: `${item.id} ${item.at}`, event });
  }

  async press(account: AccountRef, press: ButtonPress): Promise<void> {
    await this.#store(inboxItem(account, { press }, this.#core.clock.now()));
  }

  /** An account has connected: looks for what it missed, and for what an earlier run left. */
  async connected(account: AccountRef): Promise<void> {
    const behind = await this.#catchUp.reset(account);
    const left = await this.#core.store.find("inbox", {
      state: "new",
      accountKey: accountKey(account),
    });
    for (const item of left) this.#chats.wake(item.chatKey);
    // The line is outside the chats' loops, so a chat in which someone writes does not wait in it.
    const visit = (chat: string): Promise<void> =>
      this.#quietChats.run(chat, this.#core.signal, () => {
        this.#chats.wake(chat);
        return this.#chats.ended(chat);
      });
    await Promise.allSettled(behind.map(visit));
  }

  ended(): Promise<void> {
    return this.#chats.ended();
  }

  /** False for a duplicate: the first copy is the one that is answered. */
  async #store(item: InboxItem): Promise<boolean> {
    const isNew = await this.#core.journal.commit([insert("inbox", item)]).then(
      () => true,
      (error: unknown) => (error instanceof Conflict ? false : Promise.reject(error)),
    );
    this.#chats.wake(item.chatKey);
    return isNew;
  }

  async #step(chat: string): Promise<boolean> {
    const core = this.#core;
    const where = { chatKey: chat, state: "new" } as const;
    if (await this.#catchUp.ensure(chat)) return true;
    const [oldest] = await core.store.find("inbox", where, { limit: 1 });
    // What catching up finds is stored after what came live, but was written before it.
    const byTime = oldest && accountOf(core, oldest)?.api?.catchUp;
    const [item] = byTime
      ? await core.store.find("inbox", where, { by: "at", limit: 1 })
      : [oldest];
    if (!item) return false;
    await this.#receipts(chat);
    await this.#handle(item);
    return true;
  }

  async #handle(item: InboxItem): Promise<void> {
    const core = this.#core;
    const { failures = 0 } = item;
    try {
      const decision =
        failures < MOST_FAILURES ? decide(core, this.#rate, item) : apologise(core, item);
      await this.#finish(item, await decision);
    } catch (error) {
      if (error instanceof Conflict || core.signal.aborted) throw error;
      // The count is stored, so a time in which nothing can be stored is not held against it.
      await core.journal.commit([update("inbox", item.id, { failures: failures + 1 })]);
      throw error;
    }
  }

  async #finish(item: InboxItem, { changes, outcome, conversationId }: Decision): Promise<void> {
    const done = update("inbox", item.id, {
      state: "done",
      event: undefined,
      outcome,
      conversationId,
    });
    // With nothing to send yet, the stored event is enough to make the same decision again.
    const repeatable = !changes.some((change) => change.op !== "file" && change.table === "parts");
    await this.#core.journal.commit([done, ...changes], { repeatable });
    this.#core.log.debug({ message: item.id, conversationId }, outcome);
  }
}
