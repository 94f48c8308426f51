/** The event stream: hello, identify, heartbeats, intents, and resuming with a replay. */
import type { Server } from "node:http";
import { type WebSocket, WebSocketServer } from "ws";
import {
  APPLICATION_ID,
  BOT_ID,
  GUILD_ID,
  ROOM_TYPES,
  roomJson,
  TOKEN,
  userOf,
  type World,
} from "./world.ts";

const INTENTS = {
  guilds: 1,
  guildMessages: 1 << 9,
  guildReactions: 1 << 10,
  directMessages: 1 << 12,
  directReactions: 1 << 13,
  content: 1 << 15,
};
/** A session that has missed more events than this cannot be resumed. */
const REPLAY_LIMIT = 200;

interface Session {
  intents: number;
  sequence: number;
  backlog: { sequence: number; frame: string }[];
  socket?: WebSocket;
}

interface Frame {
  op: number;
  d: { token?: string; intents?: number; session_id?: string; seq?: number };
}

export interface GatewayOptions {
  url: string;
  contentIntent: boolean;
  heartbeatMs: number;
}

export class Gateway {
  /** Sockets ever opened, and those of them that identified or resumed. */
  readonly counts = { opened: 0, identified: 0, resumed: 0 };
  /** While set, each socket is cut: before its hello, or just after it is ready. */
  killing: "on-open" | "on-ready" | undefined;
  /** While set, a new socket gets no READY. */
  stalling = false;
  readonly #world: World;
  readonly #options: GatewayOptions;
  readonly #server: WebSocketServer;
  readonly #sessions = new Map<string, Session>();

  constructor(world: World, server: Server, options: GatewayOptions) {
    this.#world = world;
    this.#options = options;
    this.#server = new WebSocketServer({ server }).on("connection", (socket) =>
      this.#greet(socket),
    );
    world.dispatch = (name, data) => this.#dispatch(name, data);
  }

  get connections(): number {
    return [...this.#sessions.values()].filter((session) => session.socket).length;
  }

  get sockets(): number {
    return this.#server.clients.size;
  }

  /** Cuts every socket, or closes it with a code. */
  drop(code?: number): void {
    for (const session of this.#sessions.values()) session.socket = undefined;
    for (const socket of this.#server.clients) code ? socket.close(code) : socket.terminate();
  }

  forgetSessions(): void {
    this.#sessions.clear();
  }

  #greet(socket: WebSocket): void {
    this.counts.opened++;
    socket.on("error", () => socket.terminate());
    socket.on("message", (data) => this.#receive(socket, JSON.parse(String(data))));
    socket.on("close", (code) => {
      for (const [id, session] of this.#sessions) {
        if (session.socket !== socket) continue;
        session.socket = undefined;
        if (code === 1000 || code === 1001) this.#sessions.delete(id);
      }
      this.#world.watch.changed();
    });
    if (this.killing === "on-open") socket.terminate();
    else
      socket.send(JSON.stringify({ op: 10, d: { heartbeat_interval: this.#options.heartbeatMs } }));
    this.#world.watch.changed();
  }

  #receive(socket: WebSocket, { op, d }: Frame): void {
    if (op === 1) socket.send(JSON.stringify({ op: 11 }));
    else if (op !== 2 && op !== 6) socket.close(4001);
    else if (d.token !== TOKEN) socket.close(4004);
    else {
      if (op === 2) this.#identify(socket, d.intents ?? 0);
      else this.#resume(socket, d.session_id ?? "", d.seq ?? 0);
      if (this.killing) this.drop(4000);
    }
    this.#world.watch.changed();
  }

  #identify(socket: WebSocket, intents: number): void {
    this.counts.identified++;
    if (this.stalling) return;
    if (intents & INTENTS.content && !this.#options.contentIntent) {
      socket.close(4014);
      return;
    }
    const id = `session-${this.counts.identified}`;
    const session: Session = { intents, socket, sequence: 0, backlog: [] };
    this.#sessions.set(id, session);
    this.#send(session, "READY", {
      v: 10,
      user: userOf(BOT_ID),
      guilds: [{ id: GUILD_ID, unavailable: true }],
      session_id: id,
      resume_gateway_url: this.#options.url,
      application: { id: APPLICATION_ID, flags: 0 },
    });
    const rooms = [...this.#world.rooms.values()].filter(({ type }) => type !== ROOM_TYPES.dm);
    this.#offer(session, "GUILD_CREATE", {
      id: GUILD_ID,
      channels: rooms.filter((room) => !room.parentId).map(roomJson),
      threads: rooms.filter((room) => room.parentId && !room.archived).map(roomJson),
    });
  }

  #resume(socket: WebSocket, id: string, sequence: number): void {
    const session = this.#sessions.get(id);
    if (!session || session.sequence - sequence > session.backlog.length) {
      socket.send(JSON.stringify({ op: 9, d: false }));
      return;
    }
    this.counts.resumed++;
    session.socket = socket;
    for (const missed of session.backlog) if (missed.sequence > sequence) socket.send(missed.frame);
    this.#send(session, "RESUMED", {});
  }

  #dispatch(name: string, data: object): void {
    for (const [id, session] of this.#sessions) {
      this.#offer(session, name, data);
      if (session.backlog.length <= REPLAY_LIMIT) continue;
      if (session.socket) session.backlog.splice(0, REPLAY_LIMIT / 2);
      else this.#sessions.delete(id);
    }
  }

  /** Sends an event as far as the session's intents allow. */
  #offer(session: Session, name: string, data: object): void {
    const has = (intent: number): boolean => (session.intents & intent) !== 0;
    if (!name.startsWith("MESSAGE_")) {
      if (name === "INTERACTION_CREATE" || has(INTENTS.guilds)) this.#send(session, name, data);
    } else if (name.startsWith("MESSAGE_REACTION_")) {
      const intent = "guild_id" in data ? INTENTS.guildReactions : INTENTS.directReactions;
      if (has(intent)) this.#send(session, name, data);
    } else if (!("guild_id" in data)) {
      if (has(INTENTS.directMessages)) this.#send(session, name, data);
    } else if (has(INTENTS.guildMessages)) {
      const readable = has(INTENTS.content) || JSON.stringify(data).includes(BOT_ID);
      this.#send(session, name, readable ? data : { ...data, content: "", attachments: [] });
    }
  }

  #send(session: Session, name: string, data: object): void {
    const sequence = ++session.sequence;
    const frame = JSON.stringify({ op: 0, t: name, s: sequence, d: data });
    session.backlog.push({ sequence, frame });
    session.socket?.send(frame);
  }
}
