import { AsyncLocalStorage } from "node:async_hooks";
import type { Listener, Logger, Receiver } from "@forkline/sdk";
import type { Report } from "./chat.ts";
import { messageOf, placeOf } from "./inbound.ts";
import type { Bridged } from "./load.ts";

/** The events of one request. */
interface Batch {
  receiver: Receiver;
  /** Settles once the events so far have been reported, one after the other. */
  reported: Promise<void>;
  isOpen: boolean;
}

/** Adapters answer a webhook without waiting for its events. This holds the response until they are stored. */
export class Requests {
  /** Takes the events that come by no request, as from an adapter with a connection of its own. */
  listener: Listener | undefined;
  readonly #current = new AsyncLocalStorage<Batch>();
  readonly #bridged: Bridged;
  readonly #log: Logger;

  constructor(bridged: Bridged, log: Logger) {
    this.#bridged = bridged;
    this.#log = log;
  }

  /** Never rejects, because adapters do not catch its errors. */
  readonly report: Report = (step) => {
    const batch = this.#current.getStore();
    if (batch?.isOpen) {
      batch.reported = batch.reported.then(() => step(batch.receiver));
      return batch.reported.catch(() => {});
    }
    const receiver = batch?.receiver ?? (this.listener as Receiver | undefined);
    const reported = receiver ? step(receiver) : Promise.reject(new Error("Not listening"));
    return reported.catch((error: unknown) => this.#log.error({ error }, "An event was lost"));
  };

  async handle(request: Request, receiver: Receiver): Promise<Response> {
    const body = await request.clone().text();
    const batch: Batch = { receiver, reported: Promise.resolve(), isOpen: true };
    const tasks: Promise<unknown>[] = [];
    const waitUntil = (task: Promise<unknown>): void => void tasks.push(task.catch(() => {}));
    try {
      const response = await this.#current.run(batch, () =>
        this.#bridged.adapter.handleWebhook(request, { waitUntil }),
      );
      // A task may report further events, and start further tasks.
      for (const task of tasks) await task;
      await batch.reported;
      // A success shows that the adapter has checked the body's signature.
      if (response.ok && request.method === "POST") await this.#reportRest(body, receiver);
      return response;
    } finally {
      batch.isOpen = false;
    }
  }

  async #reportRest(body: string, receiver: Receiver): Promise<void> {
    const { adapter, platform } = this.#bridged;
    const { failures = [], messages = [] } = platform.unreported?.(body, adapter) ?? {};
    for (const { threadId, ...failure } of failures) {
      if (platform.isOwnThread?.(threadId, adapter) === false) continue;
      await receiver.failed({ ...failure, place: placeOf(adapter, threadId) });
    }
    for (const message of messages) {
      await receiver.message(messageOf(this.#bridged, message.threadId, message));
    }
  }
}
