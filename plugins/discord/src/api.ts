import { SetupError } from "@forkline/sdk";
import {
  type RawFile,
  REST,
  type RESTOptions,
  type RequestData,
  RequestMethod,
  type ResponseLike,
  type RouteLike,
} from "discord.js";
import { CALL_TIMEOUT_MS, type Settings } from "./config.ts";
import { deliveryFailure, TOKEN_FIX, waitOf } from "./errors.ts";

const LONGEST_READ_WAIT_MS = 5000;
/** A last resort: the host aborts an upload sooner, by its size. */
const UPLOAD_TIMEOUT_MS = 600_000;

/** Discord's HTTP API. Every call goes through here, and fails with a `DeliveryError`. */
export class Api {
  readonly token: string;
  readonly #rest: REST;
  /** Uploads have a client of their own, because a client has one time limit for all its calls. */
  readonly #uploadRest: REST;

  constructor(settings: Settings) {
    this.token = settings.token.trim().replace(/^Bot\s+/i, "");
    // `fetch` would repeat a malformed header, and so the token, in its error.
    if (!/^[!-~]+$/.test(this.token)) {
      throw new SetupError(`The Discord token is empty or has stray characters. ${TOKEN_FIX}`);
    }
    this.#rest = createClient(settings, CALL_TIMEOUT_MS);
    this.#uploadRest = createClient(settings, UPLOAD_TIMEOUT_MS);
  }

  /** The underlying client. Its token is set on each use, because it forgets the token after a 401. */
  client(): REST {
    return this.#rest.setToken(this.token);
  }

  get<T>(route: RouteLike, query?: Record<string, string>): Promise<T> {
    return this.#call(RequestMethod.Get, route, { query: new URLSearchParams(query) });
  }

  post<T>(route: RouteLike, body?: object, options?: { auth: boolean }): Promise<T> {
    return this.#call(RequestMethod.Post, route, { body, ...options });
  }

  patch(route: RouteLike, body: object, options?: { auth: boolean }): Promise<unknown> {
    return this.#call(RequestMethod.Patch, route, { body, ...options });
  }

  put(route: RouteLike, body?: object): Promise<unknown> {
    return this.#call(RequestMethod.Put, route, { body });
  }

  delete(route: RouteLike): Promise<unknown> {
    return this.#call(RequestMethod.Delete, route, {});
  }

  upload<T>(route: RouteLike, body: object, file: RawFile, signal: AbortSignal): Promise<T> {
    return this.#uploadRest
      .setToken(this.token)
      .post(route, { body, files: [file], signal })
      .catch((error: unknown) => Promise.reject(deliveryFailure(error))) as Promise<T>;
  }

  async #call<T>(method: RequestMethod, fullRoute: RouteLike, data: RequestData): Promise<T> {
    // This also counts the time in discord.js's queue, which its own timeout does not.
    const signal = AbortSignal.timeout(CALL_TIMEOUT_MS);
    try {
      return (await this.client().request({ ...data, method, fullRoute, signal })) as T;
    } catch (error) {
      throw deliveryFailure(error);
    }
  }
}

function createClient({ apiRoot }: Settings, timeout: number): REST {
  return new REST({
    api: apiRoot.replace(/(\/v\d+)?\/*$/, ""),
    timeout,
    // The host retries and paces writes. Only a read waits out a short rate limit.
    retries: 0,
    globalRequestsPerSecond: Number.POSITIVE_INFINITY,
    rejectOnRateLimit: (limit) =>
      limit.method !== RequestMethod.Get || waitOf(limit) > LONGEST_READ_WAIT_MS,
    makeRequest,
  });
}

/**
 * Node's own `fetch`, in place of discord.js's copy of undici, which does not work with the
 * dispatcher that another copy (Bolt's) installs for the whole process. The body is read here, so
 * that the timeout covers it.
 */
async function makeRequest(
  ...[url, init]: Parameters<RESTOptions["makeRequest"]>
): Promise<ResponseLike> {
  const response = await fetch(url, init as RequestInit);
  const body = await response.arrayBuffer();
  return new Response(body.byteLength > 0 ? body : null, response) as ResponseLike;
}
