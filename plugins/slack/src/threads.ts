/** A Slack thread exists once something is posted under a root, so opening one only needs a root. */
import { randomUUID } from "node:crypto";
import type { Place, ThreadId, ThreadRequest } from "@forkline/sdk";
import type { WebClient } from "@slack/web-api";
import { LRUCache } from "lru-cache";
import { toBody } from "./blocks.ts";
import { toDeliveryError } from "./errors.ts";
import { findByKey, post } from "./outbound.ts";
import { readMessage } from "./references.ts";

/** The `event_type` in the metadata of a root that is only a thread's title. */
const TITLE_EVENT = "forkline_title";

export class Threads {
  readonly #web: WebClient;
  /** Posts of a root whose outcome is still unknown, by chat and title. */
  readonly #uncertain = new LRUCache<string, { key: string; since: number }>({ max: 100 });

  constructor(web: WebClient) {
    this.#web = web;
  }

  /** Safe to repeat after a failure: a root that did arrive is found by its key, and used. */
  async open({ place, title, under }: ThreadRequest): Promise<ThreadId | undefined> {
    const { chatId: channel, chatType } = place;
    if (chatType === "direct" || (await this.#isNonThreadable(channel))) return undefined;
    if (under) return under as string;
    const request = `${channel} ${title}`;
    const earlier = this.#uncertain.get(request);
    const { key, since } = earlier ?? { key: randomUUID(), since: Date.now() };
    const findRoot = (): Promise<string | undefined> =>
      findByKey(this.#web, { chatId: channel, chatType }, key, since);
    const postRoot = async (): Promise<string> => {
      const metadata = { event_type: TITLE_EVENT, event_payload: { title, key } };
      try {
        return await post(this.#web, { ...toBody({ text: title }), channel, metadata });
      } catch (error) {
        if (toDeliveryError(error).kind !== "unknown") throw error;
        this.#uncertain.set(request, { key, since });
        return (await findRoot()) ?? Promise.reject(error);
      }
    };
    const root = (earlier && (await findRoot())) ?? (await postRoot());
    this.#uncertain.delete(request);
    return root;
  }

  /** Assumes that a chat has threads if Slack cannot be asked. */
  async #isNonThreadable(channel: string): Promise<boolean> {
    const info = await this.#web.conversations.info({ channel }).catch(() => undefined);
    return info?.channel?.is_non_threadable === true;
  }

  /** Threads have no names, so only a root that `open` posted as a title is changed. */
  async rename({ chatId: channel, threadId: ts }: Place, title: string): Promise<void> {
    if (!ts) return;
    const root = await readMessage(this.#web, channel, ts);
    if (root?.metadata?.event_type !== TITLE_EVENT) return;
    await this.#web.chat.update({ ...toBody({ text: title }), channel, ts });
  }
}
