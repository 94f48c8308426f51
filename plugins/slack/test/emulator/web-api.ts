import {
  type Downloads,
  type Exchange,
  type Fault,
  type RateLimit,
  RateLimiter,
  type StalledUploads,
} from "@forkline/testkit";
import { Invalid, MissingScope, type Params, Refusal } from "./content.ts";
import { Uploads } from "./files.ts";
import { type Backend, createMethods } from "./methods.ts";

export const TOKENS = { botToken: "xoxb-emulated-bot-token", appToken: "xapp-emulated-app-token" };

export interface Call {
  method: string;
  params: Params;
  /** Slack's code, if it was refused. */
  error?: string;
}

/** A testkit fault, or an `ok: false` answer with this code. */
export type SlackFault = Fault | { kind: "refusal"; code: string };

/** The key in `faults` that sends, edits and the last step of an upload share. */
export const WRITES = "writes";
const WRITE_METHODS = ["chat.postMessage", "chat.update", "files.completeUploadExternal"];

/** The HTTP side: tokens, faults, files, and a record of every call. */
export class WebApi {
  readonly calls: Call[] = [];
  readonly refused: Call[] = [];
  readonly rateLimited: Call[] = [];
  /** The limits in force, by method. */
  limits: Record<string, RateLimit> = {};
  readonly uploads: Uploads;
  /** What was posted to the `response_url` of each shortcut. */
  readonly responses = new Map<string, { text?: string }>();
  readonly #stalledUploads: StalledUploads;
  readonly #limiter = new RateLimiter();
  readonly #downloads: Downloads;
  readonly #faults = new Map<string, SlackFault[]>();
  readonly #backend: Backend;
  readonly #methods: Map<string, (params: Params) => object>;

  constructor(backend: Backend, downloads: Downloads, stalledUploads: StalledUploads) {
    this.uploads = new Uploads(backend);
    this.#stalledUploads = stalledUploads;
    this.#downloads = downloads;
    this.#backend = backend;
    this.#methods = new Map(Object.entries(createMethods(backend, this.uploads)));
  }

  fail(method: string, faults: SlackFault[]): void {
    this.#faults.set(method, [...(this.#faults.get(method) ?? []), ...faults]);
  }

  handle(exchange: Exchange): void {
    const [, area, name = ""] = exchange.url.pathname.split("/");
    if (area === "api") this.#serveCall(name, exchange);
    else if (area === "files") this.#serveFile(name, exchange);
    else if (area === "upload") {
      const { response, body } = exchange;
      this.#stalledUploads.admit(response, () =>
        response.writeHead(this.uploads.receive(name, body) ? 200 : 400).end(),
      );
    } else if (area === "respond") {
      this.responses.set(name, JSON.parse(String(exchange.body)));
      exchange.response.end("ok");
    } else if (area === "signin") {
      exchange.response.writeHead(200, { "content-type": "text/html; charset=utf-8" });
      exchange.response.end("<!DOCTYPE html><title>Sign in</title>");
    } else exchange.response.writeHead(404).end();
  }

  #serveCall(method: string, { request, response, body, json }: Exchange): void {
    const call: Call = { method, params: Object.fromEntries(new URLSearchParams(String(body))) };
    this.calls.push(call);
    const isWrite = WRITE_METHODS.includes(method);
    const fault =
      this.#overLimit(call) ??
      this.#faults.get(method)?.shift() ??
      (isWrite ? this.#faults.get(WRITES)?.shift() : undefined);
    const token = request.headers.authorization?.replace("Bearer ", "") ?? call.params.token;
    switch (fault?.kind) {
      case "rate-limit": {
        const seconds = String(Math.ceil(fault.retryAfterMs / 1000));
        json(429, { ok: false, error: "ratelimited" }, { "retry-after": seconds });
        break;
      }
      case "server-error":
        response.writeHead(500).end("Server error");
        break;
      case "forbidden":
      case "refusal":
        call.error = fault.kind === "refusal" ? fault.code : "restricted_action";
        json(200, { ok: false, error: call.error });
        break;
      case "reset-before":
      case "reset-after":
        if (fault.kind === "reset-after") this.#answer(call, token);
        request.socket.destroy();
        break;
      default:
        json(200, this.#answer(call, token), { "x-oauth-scopes": this.#backend.scopes.join(",") });
    }
  }

  #overLimit(call: Call): Fault | undefined {
    const limit = this.limits[call.method];
    if (!limit) return undefined;
    const chat = call.method === "chat.postMessage" ? call.params.channel : "";
    const { allowed, resetMs } = this.#limiter.offer(`${call.method} ${chat}`, limit);
    if (allowed) return undefined;
    this.rateLimited.push(call);
    return { kind: "rate-limit", retryAfterMs: resetMs };
  }

  #answer(call: Call, token: string | undefined): object {
    try {
      const method = this.#methods.get(call.method);
      if (!method) throw new Invalid("unknown_method");
      if (!token) throw new Refusal("not_authed");
      if (!Object.values(TOKENS).includes(token)) throw new Refusal("invalid_auth");
      if (token === TOKENS.appToken && call.method === "auth.test")
        return { ok: true, app_id: "A0" };
      if ((token === TOKENS.appToken) !== (call.method === "apps.connections.open")) {
        throw new Refusal("not_allowed_token_type");
      }
      return { ok: true, ...method(call.params) };
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      call.error = error.message;
      if (error instanceof Invalid) this.refused.push(call);
      return {
        ok: false,
        error: call.error,
        ...(error instanceof MissingScope && { needed: error.needed }),
      };
    }
  }

  #serveFile(id: string, { request, response }: Exchange): void {
    const file = this.#backend.workspace.files.get(id);
    const allowed =
      request.headers.authorization === `Bearer ${TOKENS.botToken}` &&
      this.#backend.scopes.includes("files:read");
    if (!allowed) response.writeHead(302, { location: "/signin" }).end();
    else if (!file) response.writeHead(404).end();
    else {
      const headers = { "content-type": file.mediaType, "content-disposition": "attachment" };
      this.#downloads.serve(response, file.bytes, headers);
    }
  }
}
