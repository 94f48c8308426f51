import { once } from "node:events";
import { type Listener, OrderedQueue } from "@forkline/sdk";
import { GatewayDispatchEvents, type GatewayDispatchPayload } from "discord.js";
import type { Account } from "./account.ts";
import { fatalClose, ignoreUnreachable, listenFailure } from "./errors.ts";
import { readMessage } from "./inbound.ts";
import { isHandled, receiveInteraction } from "./interactions.ts";
import { Socket } from "./socket.ts";

/** The library resumes with no back-off. After this many drops in the window, the host backs off. */
const MAX_DROPS = 3;
const DROP_WINDOW_MS = 60_000;

export async function listen(account: Account, listener: Listener): Promise<void> {
  if (listener.signal.aborted) return;
  const failure = new AbortController();
  const fail = (error: unknown): void => failure.abort(listenFailure(error));
  const ended = AbortSignal.any([listener.signal, failure.signal]);
  const queue = new OrderedQueue(fail);
  let drops: number[] = [];

  const socket = new Socket(account, {
    connected: () => void queue.add(() => listener.connected()),
    heartbeat: () => listener.alive(),
    failed: fail,
    event(event) {
      listener.alive();
      account.directory.observe(event);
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

  await once(ended, "abort");
  await socket.close();
  await queue.drain();
  if (!listener.signal.aborted) throw failure.signal.reason;
}

function receive(
  account: Account,
  listener: Listener,
  queue: OrderedQueue,
  event: GatewayDispatchPayload,
): void {
  if (event.t === GatewayDispatchEvents.MessageCreate) {
    void queue.add(async () => {
      // A channel that is gone by now cannot be answered in.
      const message = await readMessage(account, event.d).catch(ignoreUnreachable);
      if (message) await listener.message(message);
    });
  } else if (event.t === GatewayDispatchEvents.InteractionCreate && isHandled(event.d)) {
    void receiveInteraction(account, event.d, listener, queue);
  }
}
