import { setTimeout as sleep } from "node:timers/promises";
import { type Channel, type ChannelContext, SetupError } from "@forkline/sdk";
import { createChat } from "./chat.ts";
import type { Settings } from "./config.ts";
import { loadAdapter } from "./load.ts";
import { outbound } from "./outbound.ts";
import { Requests } from "./requests.ts";
import { State } from "./state.ts";

const SWEEP_EVERY_MS = 24 * 60 * 60 * 1000;

export async function openChannel({
  settings,
  log,
  storage,
  host,
}: ChannelContext<Settings>): Promise<Channel> {
  if (!storage || !host?.supports("requests")) {
    throw new SetupError("The Chat SDK bridge needs storage and HTTP requests. Update Forkline.");
  }
  const bridged = await loadAdapter(settings, host, log);
  const { adapter } = bridged;
  const state = new State(storage);
  const requests = new Requests(bridged, log);
  const chat = createChat(bridged, state, log, requests.report);

  // Some adapters call their platform as they start, which `open` must not.
  let initialized: Promise<void> | undefined;
  function ready(): Promise<void> {
    initialized ??= adapter.initialize(chat).catch((error: unknown) => {
      initialized = undefined;
      throw error;
    });
    return initialized;
  }

  return {
    ...outbound(bridged, ready),
    async listen(listener) {
      const { signal } = listener;
      requests.listener = listener;
      try {
        await ready();
        listener.connected();
        while (!signal.aborted) {
          await state.removeExpired();
          await sleep(SWEEP_EVERY_MS, undefined, { signal }).catch(() => {});
        }
      } finally {
        requests.listener = undefined;
        if (adapter.disconnect) {
          initialized = undefined;
          await adapter.disconnect();
        }
      }
    },
    async handleRequest(request, receiver) {
      await ready();
      return requests.handle(request, receiver);
    },
  };
}
