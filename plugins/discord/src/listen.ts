import { once } from "node:events";
import { type Listener, OrderedQueue } from "@forkline/sdk";
import { GatewayDispatchEvents, type GatewayDispatchPayload } from "discord.js";
import type { Account } from "./account.ts";
import { readDeletions, readEdit } from "./changes.ts";
import { fatalClose, ignoreUnreachable, listenFailure } from "./errors.ts";
import { readMessage } from "./inbound.ts";
import { isHandled, receiveInteraction } from "./interactions.ts";
import { readReaction } from "./reactions.ts";
import { Socket } from "./socket.ts";

/** The library resumes with no back-off. After this many drops in the window, the host backs off. */
const MAX_DROPS = 3;
const DROP_WINDOW_MS = 60_000;

export async function listen(account: Account, listener: Listener): Promise<void> {
  if (listener.signal.aborted) return;
  account.listener = listener;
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
  if (event.t !== GatewayDispatchEvents.InteractionCreate) {
    // A channel that is gone by now cannot be answered in.
    void queue.add(() => store(account, listener, event).catch(ignoreUnreachable));
  } else if (isHandled(account, event.d)) {
    void receiveInteraction(account, event.d, listener, queue);
  }
}

async function store(
  account: Account,
  listener: Listener,
  event: GatewayDispatchPayload,
): Promise<void> {
  switch (event.t) {
    case GatewayDispatchEvents.MessageCreate: {
      const message = await readMessage(account, event.d);
      return message && listener.message(message);
    }
    case GatewayDispatchEvents.MessageUpdate: {
      const edit = await readEdit(account, event.d);
      return edit && listener.edited?.(edit);
    }
    case GatewayDispatchEvents.MessageDelete:
    case GatewayDispatchEvents.MessageDeleteBulk: {
      const ids = "ids" in event.d ? event.d.ids : [event.d.id];
      const deletions = await readDeletions(account, event.d.channel_id, ids);
      await Promise.all(deletions.map((deletion) => listener.deleted?.(deletion)));
      return;
    }
    case GatewayDispatchEvents.MessageReactionAdd: {
      const reaction = await readReaction(account, event.d);
      return reaction && listener.reacted?.(reaction);
    }
  }
}
