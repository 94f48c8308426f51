/// <reference path="./irc-framework.d.ts" />
import { DeliveryError } from "@forkline/sdk";
import { Client, type Line } from "irc-framework";
import { portOf, type Settings } from "./config.ts";
import { closeReason, refusalToRegister, saslFailure } from "./errors.ts";

/** Under the host's own limit for a call, so that it never sends again while we still wait. */
const REPLY_TIMEOUT_MS = 14_000;
const REGISTER_TIMEOUT_MS = 25_000;
const QUIT_TIMEOUT_MS = 1000;
const NICK_TAKEN = ["433", "436", "437"];
const MAX_NICK_ATTEMPTS = 9;

interface Exchange {
  token: string;
  replies: Line[];
  resolve(replies: Line[]): void;
}

/** One connection to the server. Reconnecting is left to the host. */
export class Connection {
  readonly client = new Client();
  /** Resolves with the reason once the connection has closed. Never rejects. */
  readonly closed: Promise<Error>;
  readonly #settings: Settings;
  readonly #exchanges: Exchange[] = [];
  readonly #whenClosed = new Set<(reason: Error) => void>();
  #reason: Error | undefined;
  #serial = 0;

  constructor(settings: Settings) {
    this.#settings = settings;
    this.closed = new Promise((resolve) => this.#whenClosed.add(resolve));
    this.client.on("socket close", (error) => {
      this.#reason ??= closeReason(error, settings);
      for (const tell of this.#whenClosed) tell(this.#reason);
    });
    this.client.connection.on("message", (line) => this.#collect(line));
  }

  get isOpen(): boolean {
    return !this.#reason;
  }

  /** Resolves once the server has let us in, under our account if there is one. */
  register(): Promise<void> {
    const { client } = this;
    const { host, tls, nick, saslAccount, saslPassword, serverPassword } = this.#settings;
    let [isRegistered, isLoggedIn, nicks] = [false, false, 0];
    client.connection.on("message", (line) => {
      if (isRegistered) return;
      isLoggedIn ||= line.command === "900" || line.command === "903";
      const refusal = refusalToRegister(line);
      if (refusal) this.#abort(refusal);
      if (!NICK_TAKEN.includes(line.command)) return;
      // Our own last connection may still hold the nick. The length stays within the server's limit.
      if (++nicks > MAX_NICK_ATTEMPTS)
        this.#abort(new Error(`The nick ${nick} is taken. Choose another.`));
      else client.raw(`NICK ${nick.length < 9 ? nick : nick.slice(0, -1)}${nicks}`);
    });
    client.on("sasl failed", ({ reason }) => this.#abort(saslFailure(reason)));
    return this.#waitForServer(REGISTER_TIMEOUT_MS, (resolve) => {
      client.on("registered", () => {
        isRegistered = true;
        if (saslPassword && !isLoggedIn) this.#abort(saslFailure("capability_missing"));
        else resolve();
      });
      client.connect({
        host,
        port: portOf(this.#settings),
        tls,
        rejectUnauthorized: true,
        nick,
        username: "forkline",
        gecos: "Forkline",
        password: serverPassword,
        // Without an `account`, the library would offer the server's password to SASL.
        account: saslPassword ? { account: saslAccount ?? nick, password: saslPassword } : {},
        auto_reconnect: false,
        // Answering CTCP would let a stranger use up our flood allowance.
        version: "",
      });
    });
  }

  /**
   * Sends commands, and gives what the server said meanwhile. IRC acknowledges nothing, but it
   * answers in order, so the answer to a PING behind them proves that they were handled.
   */
  async exchange(...commands: string[]): Promise<Line[]> {
    if (this.#reason) throw new DeliveryError("not-sent", this.#reason.message);
    const token = `forkline-${++this.#serial}`;
    return this.#waitForServer<Line[]>(REPLY_TIMEOUT_MS, (resolve) => {
      this.#exchanges.push({ token, replies: [], resolve });
      // In one write, or the PING would wait for the first packet's acknowledgement.
      this.client.raw([...commands, `PING :${token}`].join("\r\n"));
    }).catch((cause: Error) => {
      throw new DeliveryError("unknown", cause.message, { cause });
    });
  }

  async quit(): Promise<void> {
    if (this.#reason) return;
    this.#reason = new Error("The connection was closed");
    const timer = setTimeout(() => this.client.connection.end(undefined, true), QUIT_TIMEOUT_MS);
    this.client.quit();
    await this.closed;
    clearTimeout(timer);
  }

  /** Rejects if the connection closes, and closes the connection after `ms` without an answer. */
  #waitForServer<T = void>(ms: number, start: (resolve: (value: T) => void) => void): Promise<T> {
    const timer = setTimeout(() => this.#abort(new Error("The server did not answer")), ms);
    let fail = (_reason: Error): void => {};
    return new Promise<T>((resolve, reject) => {
      fail = reject;
      this.#whenClosed.add(fail);
      start(resolve);
    }).finally(() => {
      clearTimeout(timer);
      this.#whenClosed.delete(fail);
    });
  }

  #collect(line: Line): void {
    const [oldest] = this.#exchanges;
    const text = line.params.at(-1);
    if (line.command === "ERROR") {
      // The handlers of `register` may still know a better reason.
      queueMicrotask(() => this.#abort(new Error(`The server closed the connection: ${text}`)));
    } else if (line.command === "PONG" && text === oldest?.token) {
      this.#exchanges.shift()?.resolve(oldest?.replies ?? []);
    } else if (/^\d{3}$/.test(line.command)) oldest?.replies.push(line);
  }

  #abort(reason: Error): void {
    this.#reason ??= reason;
    this.client.connection.end(undefined, true);
  }
}
