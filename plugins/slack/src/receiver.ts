import { subscribe, unsubscribe } from "node:diagnostics_channel";
import { type Listener, OrderedQueue } from "@forkline/sdk";
import type { App, Receiver } from "@slack/bolt";
import { MentionDelay } from "./mention-delay.ts";
import type { Envelope, Socket } from "./socket.ts";

/** Slack refreshes a connection every few hours. More than this in a minute is a fault. */
const MAX_REFRESHES_A_MINUTE = 3;
/** Reports the pings of every Slack account in this process. The library watches each socket. */
const PING_CHANNEL = "undici:websocket:ping";

/**
 * Hands envelopes to Bolt one at a time, and acknowledges each once its handler has finished.
 * Bolt's own receivers acknowledge first, so a crash would lose the message.
 */
export class StoringReceiver implements Receiver {
  readonly #createSocket: () => Socket;
  readonly #listener: Listener;
  readonly #sockets = new Set<Socket>();
  readonly #alive = (): void => this.#listener.alive();
  readonly #queue = new OrderedQueue((error) => this.#fail(error));
  readonly #mentionDelay = new MentionDelay((envelope) => {
    void this.#queue.add(() => this.#handle(envelope));
  });
  #app: App | undefined;
  #refreshes: number[] = [];
  #stopped = false;
  #fail: (error: unknown) => void = () => {};

  constructor(createSocket: () => Socket, listener: Listener) {
    this.#createSocket = createSocket;
    this.#listener = listener;
  }

  init(app: App): void {
    this.#app = app;
  }

  /** Receives until the connection is lost or a message cannot be stored, and then rejects. */
  start(): Promise<never> {
    return new Promise((_, reject) => {
      this.#fail = reject;
      subscribe(PING_CHANNEL, this.#alive);
      this.#connect();
    });
  }

  /** Lets the current envelope finish. The rest stay unacknowledged, so Slack sends them again. */
  async stop(): Promise<void> {
    this.#stopped = true;
    unsubscribe(PING_CHANNEL, this.#alive);
    await this.#queue.stop();
    await Promise.all(Array.from(this.#sockets, (socket) => socket.disconnect()));
  }

  #connect(replaced?: Socket): void {
    const socket = this.#createSocket();
    this.#sockets.add(socket);
    socket.on("ws_message", this.#alive);
    socket.on("lost", this.#fail);
    socket.once("disconnected", () => this.#sockets.delete(socket));
    socket.on("refresh", () => this.#refresh(socket));
    socket.on("slack_event", (envelope: Envelope) => this.#mentionDelay.add(envelope));
    socket.once("connected", () =>
      this.#queue.add(() => {
        // If the old socket is still open, no event was missed and the host need not catch up.
        if (replaced && this.#sockets.delete(replaced)) void replaced.disconnect();
        else this.#listener.connected();
      }),
    );
    socket.open();
  }

  #refresh(socket: Socket): void {
    if (this.#stopped) return;
    const now = Date.now();
    this.#refreshes = [...this.#refreshes.filter((time) => time > now - 60_000), now];
    if (this.#refreshes.length <= MAX_REFRESHES_A_MINUTE) this.#connect(socket);
    else this.#fail(new Error("Slack keeps asking for a new connection"));
  }

  async #handle({ body, ack }: Envelope): Promise<void> {
    if (!body) return;
    let response: unknown;
    const saveResponse = async (given?: unknown): Promise<void> => {
      response = given;
    };
    await this.#app?.processEvent({ body, ack: saveResponse });
    // If the socket has closed, Slack sends the envelope again and the host drops the duplicate.
    await ack(response).catch(() => {});
  }
}
