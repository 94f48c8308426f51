import {
  type Channel,
  DEFAULT_REQUEST_BYTES,
  type Limits,
  passRequest,
  type Receiver,
} from "@forkline/sdk";
import { type Exchange, type Loopback, serveOnLoopback } from "../loopback.ts";
import { CheckFailure, show } from "./check.ts";

/** A request that the platform made, and the status that it got. */
export interface Call {
  exchange: Exchange;
  status: number;
}

/** Stands in for the gateway's HTTP server, for a plugin that takes requests. */
export class Webhook {
  /** The requests that have been answered. */
  readonly calls: Call[] = [];
  /** Set once `handleRequest` has thrown. */
  failure: CheckFailure | undefined;
  readonly #channel: Channel;
  readonly #limits: Limits;
  readonly #receiver: () => Receiver;
  #server: Loopback | undefined;

  constructor(channel: Channel, limits: Limits, receiver: () => Receiver) {
    this.#channel = channel;
    this.#limits = limits;
    this.#receiver = receiver;
  }

  /** Returns the address for the platform to call. */
  async start(path: string): Promise<string> {
    this.#server = await serveOnLoopback(async (exchange) => {
      const response = await this.answer(exchange);
      const body = Buffer.from(await response.arrayBuffer());
      this.calls.push({ exchange, status: response.status });
      exchange.response.writeHead(response.status, Object.fromEntries(response.headers)).end(body);
    });
    return this.#server.url + path;
  }

  /** Passes a request to the plugin, as the gateway does. */
  async answer({ request, url, body }: Exchange): Promise<Response> {
    if (body.length > (this.#limits.requestBytes ?? DEFAULT_REQUEST_BYTES)) {
      return new Response(null, { status: 413 });
    }
    const headers = Object.entries(request.headers).map(([name, value]) => [name, String(value)]);
    const fetchRequest = new Request(url, {
      method: request.method,
      headers: Object.fromEntries(headers),
      body: body.length > 0 ? new Uint8Array(body) : undefined,
    });
    try {
      const outcome = await passRequest(this.#channel, fetchRequest, this.#receiver());
      return outcome.kind === "answered" ? outcome.response : new Response(null, { status: 503 });
    } catch (error) {
      this.failure = new CheckFailure(`handleRequest threw ${show(error)}`);
      return new Response(null, { status: 500 });
    }
  }

  async close(): Promise<void> {
    await this.#server?.close();
  }
}
