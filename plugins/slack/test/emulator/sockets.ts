import { randomUUID } from "node:crypto";
import type { Server } from "node:http";
import type { Watch } from "@forkline/testkit";
import { type WebSocket, WebSocketServer } from "ws";

interface Envelope {
  /** What `acknowledged` is asked about. */
  subject: string;
  type: "events_api" | "interactive" | "slash_commands";
  payload: object;
}

interface Delivery extends Envelope {
  socket: WebSocket;
  attempt: number;
}

/** Socket Mode: envelopes go to the newest connection, and are kept until they are acknowledged. */
export class Sockets {
  /** How many connections there have been. */
  total = 0;
  /** The `payload` of the acknowledgement of each subject. */
  readonly responses = new Map<string, { text?: string } | undefined>();
  readonly #open: WebSocket[] = [];
  readonly #tickets = new Set<string>();
  readonly #pending = new Map<string, Delivery>();
  readonly #watch: Watch;

  constructor(server: Server, watch: Watch) {
    this.#watch = watch;
    new WebSocketServer({
      server,
      verifyClient: ({ req }: { req: { url?: string } }) => this.#tickets.delete(req.url ?? ""),
    }).on("connection", (socket) => this.#accept(socket));
  }

  get open(): number {
    return this.#open.length;
  }

  /** A path that admits one connection. */
  ticket(): string {
    const path = `/link/?ticket=${randomUUID()}`;
    this.#tickets.add(path);
    return path;
  }

  /** With no connection, the envelope is never sent. */
  deliver(envelope: Envelope, id: string = randomUUID(), attempt = 0): void {
    const socket = this.#open.at(-1);
    if (!socket) return;
    const { type, payload } = envelope;
    this.#pending.set(id, { ...envelope, socket, attempt });
    socket.send(JSON.stringify({ envelope_id: id, type, payload, retry_attempt: attempt }));
  }

  acknowledged(subject: string): boolean {
    if (!this.responses.has(subject)) return false;
    return ![...this.#pending.values()].some((delivery) => delivery.subject === subject);
  }

  broadcast(frame: string): void {
    for (const socket of this.#open) socket.send(frame);
  }

  drop(): void {
    for (const socket of this.#open.splice(0)) socket.terminate();
    this.#watch.changed();
  }

  #accept(socket: WebSocket): void {
    this.total++;
    this.#open.push(socket);
    const pings = setInterval(() => socket.ping("Ping from Slack"), 5000).unref();
    socket.on("error", () => socket.terminate());
    socket.on("message", (data) => {
      const { envelope_id: id, payload } = JSON.parse(String(data));
      const delivery = this.#pending.get(id);
      if (delivery) this.responses.set(delivery.subject, payload);
      this.#pending.delete(id);
      this.#watch.changed();
    });
    socket.on("close", () => {
      clearInterval(pings);
      if (this.#open.includes(socket)) this.#open.splice(this.#open.indexOf(socket), 1);
      this.#redeliver();
    });
    socket.send(JSON.stringify({ type: "hello", num_connections: this.open }));
    this.#redeliver();
  }

  /** A slash command is not repeated: Slack tells the person that it failed. */
  #redeliver(): void {
    for (const [id, delivery] of this.#pending) {
      if (this.#open.includes(delivery.socket)) continue;
      if (delivery.type === "slash_commands") this.#pending.delete(id);
      else this.deliver(delivery, id, delivery.attempt + 1);
    }
    this.#watch.changed();
  }
}
