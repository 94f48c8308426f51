import { setTimeout as sleep } from "node:timers/promises";
import { type SessionInfo, WebSocketManager, WebSocketShardEvents } from "@discordjs/ws";
import { type GatewayDispatchPayload, GatewayIntentBits } from "discord.js";
import type { Account } from "./account.ts";

export interface SocketEvents {
  /** A connection, new or resumed, is about to give its first event. */
  connected(): void;
  event(event: GatewayDispatchPayload): void;
  heartbeat(): void;
  /** The connection is lost. Unless `close` is called, the library makes another at once. */
  dropped(code: number, hadConnected: boolean): void;
  failed(error: unknown): void;
}

const INTENTS =
  GatewayIntentBits.Guilds |
  GatewayIntentBits.GuildMessages |
  GatewayIntentBits.GuildMessageReactions |
  GatewayIntentBits.DirectMessages |
  GatewayIntentBits.DirectMessageReactions |
  GatewayIntentBits.MessageContent;
const CLOSE_WAIT_MS = 1000;

/**
 * Discord's event stream, through discord.js's transport library, which connects, sends heartbeats
 * and resumes. discord.js's `Client` is not used, because it caches and holds back events.
 */
export class Socket {
  readonly #log: Account["log"];
  readonly #manager: WebSocketManager;
  #session: SessionInfo | null = null;
  #phase: "idle" | "opening" | "greeted" | "connected" = "idle";
  #closed = false;

  constructor({ api, log }: Account, events: SocketEvents) {
    this.#log = log;
    const manager = new WebSocketManager({
      token: api.token,
      rest: api.client(),
      intents: INTENTS,
      shardCount: 1,
      retrieveSessionInfo: () => this.#retrieveSession(),
      updateSessionInfo: (_shardId, session) => {
        this.#session = session;
      },
    });
    this.#manager = manager;
    manager.on(WebSocketShardEvents.Hello, () => this.#enter("greeted"));
    manager.on(WebSocketShardEvents.HeartbeatComplete, () => this.#closed || events.heartbeat());
    manager.on(WebSocketShardEvents.Error, ({ error }) => this.#closed || events.failed(error));
    manager.on(WebSocketShardEvents.Dispatch, ({ data }) => {
      if (this.#closed) return;
      // A resumed connection replays what was missed before it says that it has resumed.
      if (this.#phase !== "connected") events.connected();
      this.#phase = "connected";
      events.event(data);
    });
    manager.on(WebSocketShardEvents.Closed, ({ code }) => {
      const hadConnected = this.#phase === "connected";
      this.#enter("idle");
      if (!this.#closed) events.dropped(code, hadConnected);
    });
    manager.connect().catch(events.failed);
  }

  async close(): Promise<void> {
    this.#closed = true;
    // The library leaves a socket open if it is destroyed in mid-handshake, so `#enter` closes it.
    if (this.#phase === "opening") return;
    // A dead peer never confirms the close.
    await Promise.race([this.#manager.destroy(), sleep(CLOSE_WAIT_MS, undefined, { ref: false })]);
  }

  /**
   * The library reconnects even after `destroy`, if that came between two connections or before
   * READY. It asks for the session before each attempt, so a promise that never settles stops it.
   * package.json pins the version whose tests show this.
   */
  #retrieveSession(): SessionInfo | null | Promise<never> {
    if (this.#closed) {
      this.#log.debug({}, "Kept a closed Discord connection from reconnecting");
      return new Promise(() => {});
    }
    if (this.#phase === "idle") this.#phase = "opening";
    return this.#session;
  }

  #enter(phase: "idle" | "greeted"): void {
    const closeIsPending = this.#closed && this.#phase === "opening";
    this.#phase = phase;
    if (closeIsPending) setImmediate(() => void this.close());
  }
}
