import type { Api } from "./api.ts";

export interface LineEvents<Frame> {
  opened(): void;
  frame(frame: Frame): void;
  closed?(code: number): void;
}

const LONGEST_WAIT_MS = 10_000;

/** A WebSocket that connects again until it is closed. A hidden tab waits until it is shown. */
export class Line<Frame> {
  readonly #api: Api;
  readonly #path: string;
  readonly #events: LineEvents<Frame>;
  readonly #closed = new AbortController();
  #socket: WebSocket | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #failures = 0;

  constructor(api: Api, path: string, events: LineEvents<Frame>) {
    this.#api = api;
    this.#path = path;
    this.#events = events;
    const { signal } = this.#closed;
    window.addEventListener("online", () => this.#resume(), { signal });
    document.addEventListener("visibilitychange", () => this.#resume(), { signal });
    this.#connect();
  }

  /** Whether all that was sent has left the browser. */
  get drained(): boolean {
    return !this.#socket?.bufferedAmount;
  }

  /** Does nothing while there is no connection. */
  send(frame: unknown): void {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(frame));
  }

  /** Gives up on this connection, and makes another. */
  drop(code = 1006): void {
    if (!this.#socket) return;
    this.#hangUp();
    this.#events.closed?.(code);
    const wait = Math.min(250 * 2 ** this.#failures++, LONGEST_WAIT_MS);
    this.#timer = setTimeout(() => this.#resume(), wait);
  }

  close(): void {
    this.#closed.abort();
    this.#hangUp();
    clearTimeout(this.#timer);
  }

  #resume(): void {
    if (!this.#socket && !document.hidden && !this.#closed.signal.aborted) this.#connect();
  }

  #connect(): void {
    clearTimeout(this.#timer);
    const socket = this.#api.socket(this.#path);
    this.#socket = socket;
    let openedAt: number | undefined;
    socket.onopen = () => {
      openedAt = performance.now();
      this.#events.opened();
    };
    socket.onmessage = ({ data }) => this.#events.frame(JSON.parse(data));
    socket.onclose = ({ code }) => {
      // A browser does not say why an upgrade failed. A request finds out if it was the token.
      if (openedAt === undefined) this.#api.get("session").catch(() => {});
      else if (performance.now() - openedAt > LONGEST_WAIT_MS) this.#failures = 0;
      this.drop(code);
    };
  }

  #hangUp(): void {
    if (!this.#socket) return;
    Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.#socket = undefined;
  }
}
