import { setTimeout as sleep } from "node:timers/promises";
import type { Listener, Logger } from "@forkline/sdk";
import type { Update, UserFromGetMe } from "grammy/types";
import { type Client, forGrammy } from "./client.ts";
import type { Timing } from "./config.ts";
import { hasStatus, pollingFailure } from "./errors.ts";
import { type InboundEvent, toEvent } from "./inbound.ts";
import type { Upgrades } from "./upgrades.ts";

/** Keeps a server that never holds a poll open from being asked in a tight loop. */
const MIN_IDLE_POLL_MS = 250;

/** Telegram sends reactions only to a bot that names them. */
const UPDATE_TYPES = ["message", "edited_message", "message_reaction", "callback_query"] as const;

/**
 * Long polling. Telegram forgets an update when a poll names a later offset, so the next poll
 * starts only after the host has stored the whole batch.
 */
export class Poller {
  readonly #client: Client;
  readonly #upgrades: Upgrades;
  readonly #log: Logger;
  readonly #timing: Timing;
  /** Two programs that share a token end each other's polls, so one good poll proves nothing. */
  #hadConflict = false;

  constructor(client: Client, upgrades: Upgrades, log: Logger, timing: Timing) {
    this.#client = client;
    this.#upgrades = upgrades;
    this.#log = log;
    this.#timing = timing;
  }

  async listen(listener: Listener): Promise<void> {
    try {
      const me = await this.#client.call((api) => api.getMe(forGrammy(listener.signal)));
      await this.#upgrades.reportTo(listener);
      await this.#receive(listener, me);
    } catch (error) {
      if (listener.signal.aborted) return;
      if (hasStatus(error, 409)) this.#hadConflict = true;
      throw pollingFailure(error);
    } finally {
      await this.#upgrades.reportTo(undefined);
    }
  }

  async #receive(listener: Listener, me: UserFromGetMe): Promise<void> {
    const probation = this.#hadConflict ? this.#timing.probationSeconds : 0;
    const provenAt = performance.now() + probation * 1000;
    let connected = false;
    let offset: number | undefined;
    while (!listener.signal.aborted) {
      const seconds = connected ? this.#timing.pollSeconds : probation;
      const updates = await this.#poll(offset, seconds, listener.signal);
      if (!connected && performance.now() >= provenAt) {
        connected = true;
        this.#hadConflict = false;
        listener.connected();
      }
      listener.alive();
      if (listener.signal.aborted) return;
      // Handed over in order and awaited together, so that a poll's updates share one write to disk.
      await Promise.all(updates.map((update) => this.#deliver(update, me, listener)));
      // Update ids start afresh after an idle week, so an offset serves for one poll only.
      const last = updates.at(-1);
      offset = last && last.update_id + 1;
    }
  }

  async #poll(offset: number | undefined, timeout: number, signal: AbortSignal): Promise<Update[]> {
    const earliest = performance.now() + MIN_IDLE_POLL_MS;
    const updates = await this.#client.call((api) =>
      api.getUpdates({ offset, timeout, allowed_updates: UPDATE_TYPES }, forGrammy(signal)),
    );
    const early = earliest - performance.now();
    if (timeout > 0 && updates.length === 0 && early > 0) await sleep(early, null, { signal });
    return updates;
  }

  async #deliver(update: Update, me: UserFromGetMe, listener: Listener): Promise<void> {
    const event = this.#read(update, me);
    if (event?.type === "message") await listener.message(event.message);
    if (event?.type === "edit") await listener.edited?.(event.edit);
    if (event?.type === "reactions") {
      await Promise.all(event.reactions.map((reaction) => listener.reacted?.(reaction)));
    }
    if (event?.type === "press") await listener.press(event.press);
    if (event?.type === "upgrade") await this.#upgrades.report(event.upgrade);
    const query = update.callback_query;
    if (!query) return;
    // Answering only stops the button's spinner, so the poll does not wait for it.
    this.#client
      .call((api) => api.answerCallbackQuery(query.id))
      .catch((error) => this.#log.debug({ error: String(error) }, "Could not answer a press"));
  }

  /** Skips an update that cannot be read, since it would otherwise hold up all that follow. */
  #read(update: Update, me: UserFromGetMe): InboundEvent | undefined {
    try {
      return toEvent(update, me);
    } catch (error) {
      const fields = { updateId: update.update_id, error: String(error) };
      this.#log.warn(fields, "Skipped a Telegram update that could not be read");
      return undefined;
    }
  }
}
