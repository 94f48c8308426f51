import { setTimeout as sleep } from "node:timers/promises";
import {
  Client,
  type GatewayDispatchPayload,
  GatewayIntentBits,
  SimpleShardingStrategy,
} from "discord.js";
import type { Api } from "./api.ts";

/** discord.js's transport. Its class is not exported, since one of the same name hides it. */
type Transport = ConstructorParameters<typeof SimpleShardingStrategy>[0];
type TransportEvents = {
  hello: unknown;
  heartbeat: unknown;
  dispatch: { data: GatewayDispatchPayload };
  closed: { code: number };
  error: { error: Error };
};

export interface SocketEvents {
  /** A connection, new or resumed, is about to give its first event. */
  connected(): void;
  event(event: GatewayDispatchPayload): void;
  heartbeat(): void;
  /** The connection is lost. Unless `close` is called, discord.js makes another at once. */
  dropped(code: number, hadConnected: boolean): void;
  failed(error: unknown): void;
}

const INTENTS = [
  GatewayIntentBits.Guilds,
  GatewayIntentBits.GuildMessages,
  GatewayIntentBits.DirectMessages,
  GatewayIntentBits.MessageContent,
];
const CLOSE_WAIT_MS = 1000;

/**
 * Discord's event stream. discord.js connects, beats and resumes, but its client never sees an
 * event, so it caches nothing and holds nothing back.
 */
export class Socket {
  readonly #events: SocketEvents;
  readonly #client: Client;
  #phase: "idle" | "opening" | "greeted" | "connected" = "idle";
  #closed = false;

  constructor(api: Api, events: SocketEvents) {
    this.#events = events;
    const buildStrategy = (transport: Transport): SimpleShardingStrategy => {
      // The client adds its own listeners as soon as this returns.
      queueMicrotask(() => this.#takeOver(transport));
      return new SimpleShardingStrategy(transport);
    };
    this.#client = new Client({ intents: INTENTS, rest: api.options, ws: { buildStrategy } });
    this.#client.login(api.token).catch(events.failed);
  }

  async close(): Promise<void> {
    this.#closed = true;
    // Destroyed in mid-handshake, a socket would stay open with no one to catch its errors.
    if (this.#phase === "opening") return;
    // A dead peer never confirms the close.
    await Promise.race([this.#client.destroy(), sleep(CLOSE_WAIT_MS, undefined, { ref: false })]);
  }

  #takeOver(transport: Transport): void {
    const on = <Name extends keyof TransportEvents>(
      name: Name,
      handle: (payload: TransportEvents[Name]) => void,
    ): void => {
      const emitter = transport as unknown as NodeJS.EventEmitter;
      emitter.removeAllListeners(name).on(name, handle);
    };
    on("hello", () => this.#enter("greeted"));
    on("heartbeat", () => this.#closed || this.#events.heartbeat());
    on("error", ({ error }) => this.#closed || this.#events.failed(error));
    on("dispatch", ({ data }) => {
      if (this.#closed) return;
      // A resumed connection replays what was missed before it says that it has resumed.
      if (this.#phase !== "connected") this.#events.connected();
      this.#phase = "connected";
      this.#events.event(data);
    });
    on("closed", ({ code }) => {
      const hadConnected = this.#phase === "connected";
      this.#enter("idle");
      if (!this.#closed) this.#events.dropped(code, hadConnected);
    });

    // discord.js reconnects even after `destroy`, if that came between two connections or before
    // READY. It asks for the session before each attempt, so an answer that never comes stops it.
    const { retrieveSessionInfo } = transport.options;
    transport.options.retrieveSessionInfo = (shardId) => {
      if (this.#closed) return new Promise(() => {});
      if (this.#phase === "idle") this.#phase = "opening";
      return retrieveSessionInfo(shardId);
    };
  }

  #enter(phase: "idle" | "greeted"): void {
    const closePutOff = this.#closed && this.#phase === "opening";
    this.#phase = phase;
    if (closePutOff) setImmediate(() => void this.close());
  }
}
