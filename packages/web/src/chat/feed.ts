/** Keeps one conversation's page current, with as much of its history as has been loaded. */
import type { ConversationPage, Item } from "@forkline/gateway/views";
import { reasonOf } from "@forkline/sdk";
import { Missing } from "../gateway/api.ts";
import type { Chat } from "./chat.ts";
import { Observable } from "./observable.ts";

/** Earlier messages seldom change, so reading them again takes at most a tenth of the time. */
const REST_FACTOR = 10;
const SHORTEST_REST_MS = 300;

interface Query {
  since?: number;
  count?: number;
  target?: string;
}

/** Joins the newest items to the earlier ones. Returns undefined if they do not meet. */
function joined(old: ConversationPage, newest: ConversationPage): ConversationPage | undefined {
  const start = old.items.findIndex(({ key }) => key === newest.items[0]?.key);
  if (start < 0) return undefined;
  const keys = new Set(newest.items.map(({ key }) => key));
  const earlier = old.items.slice(0, start).filter(({ key }) => !keys.has(key));
  return { ...newest, items: [...earlier, ...newest.items], since: old.since, more: old.more };
}

/** An item that has not changed stays the same object, and so is not rendered again. */
function withKeptItems(page: ConversationPage, old: Item[] = []): ConversationPage {
  const byKey = new Map(old.map((item) => [item.key, item]));
  const items = page.items.map((item) => {
    const before = byKey.get(item.key);
    return before === item || JSON.stringify(before) !== JSON.stringify(item)
      ? item
      : (before ?? item);
  });
  return { ...page, items };
}

export class Feed extends Observable {
  page: ConversationPage | undefined;
  problem: string | undefined;
  readonly #chat: Chat;
  /** Undefined follows the conversation that the web chat is in. */
  #id: string | undefined;
  #reads: Promise<void> = Promise.resolve();
  #isRefreshDue = false;
  #rereading: ReturnType<typeof setTimeout> | undefined;
  #restMs = SHORTEST_REST_MS;

  constructor(chat: Chat) {
    super();
    this.#chat = chat;
  }

  /** Follows the gateway's changes while the tab is shown. Returns a function that stops that. */
  start(): () => void {
    const refresh = (): void => this.#refresh();
    const unsubscribe = this.#chat.rows.subscribe(refresh);
    document.addEventListener("visibilitychange", refresh);
    return () => {
      unsubscribe();
      document.removeEventListener("visibilitychange", refresh);
      clearTimeout(this.#rereading);
    };
  }

  /** Turns to a conversation, and loads it as far back as `target`. */
  show(id: string | undefined, target?: string): Promise<void> {
    this.#id = id;
    return this.#enqueue(() => (target ? this.#readLoaded({ target }) : this.#readNewest()));
  }

  /** Loads the conversation as far back as `target`. */
  reach(target: string): Promise<void> {
    return this.show(this.#id, target);
  }

  loadEarlier(): Promise<void> {
    return this.#enqueue(() => this.#readLoaded({ count: 100 }));
  }

  #refresh(): void {
    if (this.#isRefreshDue || document.hidden) return;
    this.#isRefreshDue = true;
    void this.#enqueue(() => {
      this.#isRefreshDue = false;
      return this.#readNewest();
    });
  }

  /** Makes one read at a time, so that no older answer replaces a newer one. */
  #enqueue(read: () => Promise<ConversationPage>): Promise<void> {
    this.#reads = this.#reads.then(async () => {
      const { outbox } = this.#chat;
      const [id, { stored }] = [this.#id, outbox];
      try {
        const page = await read();
        if (id !== this.#id) return;
        [this.page, this.problem] = [withKeptItems(page, this.page?.items), undefined];
        outbox.markShown(stored);
      } catch (error) {
        if (id !== this.#id) return;
        // During an outage the page keeps what it has, unless that is another conversation.
        const isOther = id !== undefined && id !== this.page?.conversation?.id;
        if (isOther || error instanceof Missing) this.page = undefined;
        this.problem = reasonOf(error);
      }
      this.changed();
    });
    return this.#reads;
  }

  #get(query: Query): Promise<ConversationPage> {
    const given = Object.entries({ id: this.#id, ...query }).filter(([, it]) => it !== undefined);
    const search = new URLSearchParams(given.map(([name, value]) => [name, String(value)]));
    return this.#chat.api.get(`chat/conversation?${search}`);
  }

  /** Reads all that is loaded, and what the query adds to it. */
  async #readLoaded(query: Query): Promise<ConversationPage> {
    const { conversation, since } = this.page ?? {};
    const isSame = this.#id === undefined || this.#id === conversation?.id;
    const began = performance.now();
    const page = await this.#get({ ...query, since: isSame ? since : undefined });
    this.#restMs = Math.max(SHORTEST_REST_MS, (performance.now() - began) * REST_FACTOR);
    return page;
  }

  async #readNewest(): Promise<ConversationPage> {
    const newest = await this.#get({});
    const old = this.page;
    if (!old || old.conversation?.id !== newest.conversation?.id) return newest;
    if (!newest.more || newest.since <= old.since) return newest;
    const page = joined(old, newest);
    if (!page) return this.#readLoaded({ count: 0 });
    this.#rereading ??= setTimeout(() => {
      this.#rereading = undefined;
      void this.#enqueue(() => this.#readLoaded({ count: 0 }));
    }, this.#restMs);
    return page;
  }
}
