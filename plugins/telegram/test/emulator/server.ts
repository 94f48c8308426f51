import type { Exchange, Fault, StalledUploads } from "@forkline/testkit";
import { TOKEN, type World } from "./chats.ts";
import { parseForm, UPLOAD_BYTES } from "./media.ts";
import { METHODS, type Params } from "./methods.ts";
import { RateLimits, WRITES } from "./rate-limits.ts";
import { BadRequest } from "./rules.ts";
import type { Updates } from "./updates.ts";

export interface Call {
  method: string;
  params: Params;
}

/** Refusals that a faultless bot meets too, since it cannot know beforehand. */
const UNFORESEEABLE =
  /not.modified|message to (edit|delete|react) not found|query is too old|upgraded|REACTION_INVALID|VOICE_MESSAGES|PHOTO_INVALID/i;

/** The HTTP side: tokens, files, faults and the record of calls. */
export class BotApi {
  readonly calls: Call[] = [];
  readonly refused: (Call & { description: string })[] = [];
  readonly unconfirmed: string[] = [];
  readonly faults: Fault[] = [];
  readonly overrides = new Map<string, (exchange: Exchange) => void>();
  /** Faults for the next calls of one method. */
  readonly methodFaults = new Map<string, Fault[]>();
  readonly rateLimits = new RateLimits();
  readonly rateLimited: Call[] = [];
  /** How many of the next downloads stall. */
  stalls = 0;
  /** Each stalled download that the bot still waits for, as the function that completes it. */
  readonly stalled = new Set<() => void>();
  readonly uploads: StalledUploads;
  readonly #world: World;
  readonly #updates: Updates;

  constructor(world: World, updates: Updates, uploads: StalledUploads) {
    this.uploads = uploads;
    this.#world = world;
    this.#updates = updates;
  }

  async handle(exchange: Exchange): Promise<void> {
    const contentType = exchange.request.headers["content-type"] ?? "";
    const [, file, token = "", method = ""] =
      exchange.url.pathname.match(/^(\/file)?\/bot([^/]*)\/(.*)$/) ?? [];
    if (!/^\d+:./.test(token)) fail(exchange, 404, "Not Found");
    else if (token !== TOKEN) fail(exchange, 401, "Unauthorized");
    else if (file) this.#serveFile(exchange, method);
    else if (contentType.startsWith("multipart/"))
      await this.#upload(exchange, method, contentType);
    else this.#call(exchange, { method, params: JSON.parse(exchange.body.toString() || "{}") });
  }

  async #upload(exchange: Exchange, method: string, contentType: string): Promise<void> {
    if (exchange.body.length > UPLOAD_BYTES) return fail(exchange, 413, "Request Entity Too Large");
    const params = await parseForm(exchange.body, contentType);
    this.uploads.admit(exchange.response, () => this.#call(exchange, { method, params }));
  }

  #serveFile(exchange: Exchange, path: string): void {
    const bytes = this.#world.files.get(path.replace("documents/", ""));
    if (!bytes) fail(exchange, 404, "Not Found");
    else if (this.stalls > 0) this.#stall(exchange, bytes);
    else exchange.response.end(bytes);
  }

  #stall({ response }: Exchange, bytes: Uint8Array): void {
    this.stalls--;
    const complete = (): void => void response.end(bytes.subarray(1));
    this.stalled.add(complete);
    response.once("close", () => this.stalled.delete(complete)).write(bytes.subarray(0, 1));
  }

  #call(exchange: Exchange, call: Call): void {
    const { method, params } = call;
    if (this.#world.options.recordCalls !== false) this.calls.push(call);
    const override = this.overrides.get(method);
    this.overrides.delete(method);
    const fault = override ? undefined : this.#faultFor(call);

    if (override) override(exchange);
    else if (fault) this.#inflict(exchange, fault, call);
    else if (method !== "getUpdates") exchange.json(...this.#run(call));
    else if (!this.#world.options.webhook) this.#updates.poll(exchange, params);
    else fail(exchange, 409, "Conflict: can't use getUpdates method while webhook is active");
  }

  #faultFor({ method, params }: Call): Fault | undefined {
    const retryAfterMs = params.chat_id ? this.rateLimits.admit(method, String(params.chat_id)) : 0;
    if (retryAfterMs > 0) return { kind: "rate-limit", retryAfterMs };
    const writes = WRITES.includes(method);
    return this.methodFaults.get(method)?.shift() ?? (writes ? this.faults.shift() : undefined);
  }

  #run(call: Call): [status: number, body: object] {
    const method = Object.hasOwn(METHODS, call.method) ? METHODS[call.method] : undefined;
    if (!method) {
      this.refused.push({ ...call, description: "Not Found" });
      return [404, { ok: false, error_code: 404, description: "Not Found" }];
    }
    try {
      return [200, { ok: true, result: method(this.#world, call.params) }];
    } catch (error) {
      if (!(error instanceof BadRequest)) throw error;
      const { message: description, parameters } = error;
      if (!UNFORESEEABLE.test(description)) this.refused.push({ ...call, description });
      return [400, { ok: false, error_code: 400, description, parameters }];
    }
  }

  #inflict(exchange: Exchange, fault: Fault, call: Call): void {
    if (fault.kind === "rate-limit") {
      this.rateLimited.push(call);
      const retry_after = Math.max(1, Math.ceil(fault.retryAfterMs / 1000));
      fail(exchange, 429, `Too Many Requests: retry after ${retry_after}`, { retry_after });
    } else if (fault.kind === "server-error") {
      fail(exchange, 500, "Internal Server Error");
    } else if (fault.kind === "forbidden") {
      fail(exchange, 403, "Forbidden: bot was blocked by the user");
    } else {
      const before = this.#world.seen.length;
      if (fault.kind === "reset-after") this.#run(call);
      this.unconfirmed.push(...this.#world.seen.slice(before).map(({ id }) => id));
      exchange.request.socket.destroy();
    }
  }
}

function fail(exchange: Exchange, status: number, description: string, parameters?: object): void {
  exchange.json(status, { ok: false, error_code: status, description, parameters });
}
