import {
  type Channel,
  type ChannelContext,
  DeliveryError,
  type InboundMessage,
  type Listener,
} from "@forkline/sdk";
import type { MessageEvent } from "irc-framework";
import { checkSettings, type Settings } from "./config.ts";
import { Connection } from "./connection.ts";
import { Corrections } from "./corrections.ts";
import { diagnose } from "./diagnose.ts";
import { toInbound } from "./inbound.ts";
import { joinAll } from "./join.ts";
import { Memory } from "./memory.ts";
import { send } from "./outbound.ts";

/** One nick on one network. IRC keeps no history and changes no message, so it can only listen and send. */
export function openChannel({ settings, log }: ChannelContext<Settings>): Channel {
  checkSettings(settings);
  const memory = new Memory();
  const corrections = new Corrections();
  let current: Connection | undefined;

  /** Passes messages on in order, from when `ready` resolves. */
  function forward({ client }: Connection, listener: Listener, ready: Promise<void>): void {
    let queue = ready.catch(() => {});
    const read = (event: MessageEvent): InboundMessage | undefined =>
      toInbound(event, client.user.nick, memory);
    const receive = (event: MessageEvent): void => {
      const message = read(event);
      if (!message) return;
      memory.rememberUser(event);
      const edit = listener.edited && corrections.take(event, message, read);
      queue = queue
        .then(() => (edit ? listener.edited?.(edit) : listener.message(message)))
        .catch((error: unknown) =>
          log.error({ error }, "A message could not be stored, and is lost"),
        );
    };
    client.on("privmsg", receive);
    client.on("action", (event) =>
      receive({ ...event, message: `* ${event.nick} ${event.message}` }),
    );
    client.on("nick", ({ nick, new_nick }) => memory.renamed(nick, new_nick));
    client.on("kick", ({ kicked, channel }) => {
      if (!client.caseCompare(kicked, client.user.nick)) return;
      log.warn({ channel }, "Kicked from a channel. It is joined again on the next connection.");
    });
  }

  async function registerAndJoin(connection: Connection, listener: Listener): Promise<void> {
    await connection.register();
    const { nick } = connection.client.user;
    if (nick !== settings.nick) log.warn({ nick }, `The nick ${settings.nick} is taken`);
    for (const { status, message, fix } of await joinAll(connection, settings.join)) {
      if (status !== "ok") log.warn({ fix }, message);
    }
    current = connection;
    listener.connected();
  }

  return {
    async listen(listener) {
      const { signal } = listener;
      if (signal.aborted) return;
      const connection = new Connection(settings);
      const quit = (): void => void connection.quit();
      signal.addEventListener("abort", quit);
      const ready = registerAndJoin(connection, listener);
      forward(connection, listener, ready);
      try {
        await ready;
        throw await connection.closed;
      } catch (error) {
        if (!signal.aborted) throw error;
      } finally {
        signal.removeEventListener("abort", quit);
        await connection.quit();
      }
    },
    async send(part) {
      if (!current?.isOpen) throw new DeliveryError("not-sent", "Not connected to the server");
      return send(current, memory, part);
    },
    diagnose: () => diagnose(settings),
  };
}
