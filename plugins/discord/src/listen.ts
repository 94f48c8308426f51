import type { Listener } from "@forkline/sdk";
import { GatewayDispatchEvents, type GatewayDispatchPayload } from "discord.js";
import type { Account } from "./account.ts";
import { fatalClose, listenFailure, unlessOutOfReach } from "./errors.ts";
import { readMessage } from "./inbound.ts";
import { acknowledge, isHandled, passOn } from "./interactions.ts";
import { Socket } from "./socket.ts";

/** discord.js resumes with no back-off, so this many drops in the window hand over to the host. */
const MAX_DROPS = 3;
const DROP_WINDOW_MS = 60_000;

export async function listen(account: Account, listener: Listener): Promise<void> {
  if (listener.signal.aborted) return;
  const failure = new AbortController();
  const fail = (error: unknown): void => failure.abort(listenFailure(error));
  const queue = new Queue(fail);
  let drops: number[] = [];

  const socket = new Socket(account.api, {
    connected: () => void queue.add(async () => listener.connected()),
    heartbeat: () => listener.alive(),
    failed: fail,
    event(event) {
      listener.alive();
      account.directory.learn(event);
      receive(account, listener, queue, event);
    },
    dropped(code, hadConnected) {
      drops = [...drops.filter((time) => time > Date.now() - DROP_WINDOW_MS), Date.now()];
      const fatal = fatalClose(code);
      if (fatal || !hadConnected || drops.length >= MAX_DROPS) {
        fail(fatal ?? new Error(`The connection to Discord does not hold (close code ${code})`));
      }
    },
  });

  await firstAbort(listener.signal, failure.signal);
  await socket.close();
  await queue.drained();
  if (!listener.signal.aborted) throw failure.signal.reason;
}

function receive(
  account: Account,
  listener: Listener,
  queue: Queue,
  event: GatewayDispatchPayload,
): void {
  if (event.t === GatewayDispatchEvents.MessageCreate) {
    void queue.add(async () => {
      // A channel that is gone by now cannot be answered in.
      const message = await readMessage(account, event.d).catch(unlessOutOfReach);
      if (message) await listener.message(message);
    });
  } else if (event.t === GatewayDispatchEvents.InteractionCreate && isHandled(event.d)) {
    const interaction = event.d;
    const stored = queue.add(() => passOn(account, interaction, listener));
    void acknowledge(account, interaction, stored);
  }
}

function firstAbort(...signals: AbortSignal[]): Promise<void> {
  return new Promise((resolve) => {
    const done = (): void => {
      for (const signal of signals) signal.removeEventListener("abort", done);
      resolve();
    };
    for (const signal of signals) signal.addEventListener("abort", done);
  });
}

/**
 * Runs steps in order, and none after one that fails. Catch-up starts from the newest stored
 * message, so storing a later one would hide the one that failed.
 */
class Queue {
  readonly #onFailure: (error: unknown) => void;
  #tail = Promise.resolve(true);

  constructor(onFailure: (error: unknown) => void) {
    this.#onFailure = onFailure;
  }

  /** Resolves with whether the step ran and succeeded. */
  add(step: () => Promise<void>): Promise<boolean> {
    this.#tail = this.#tail
      .then(async (healthy) => {
        if (healthy) await step();
        return healthy;
      })
      .catch((error: unknown) => {
        this.#onFailure(error);
        return false;
      });
    return this.#tail;
  }

  async drained(): Promise<void> {
    await this.#tail;
  }
}
