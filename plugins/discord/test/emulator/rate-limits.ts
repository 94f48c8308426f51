/** Discord's rate limits: a bucket for each route and channel, and one limit for the whole bot. */
import { type RateLimit, RateLimiter } from "@forkline/testkit";
import { type Call, routeOf } from "./routes.ts";

/** By route, with `:id` for each id. Discord publishes only the global limit; the rest are typical. */
export const RATE_LIMITS: Record<string, RateLimit> = {
  global: { calls: 50, perMs: 1000 },
  "POST /channels/:id/messages": { calls: 5, perMs: 5000 },
  "PATCH /channels/:id/messages/:id": { calls: 5, perMs: 5000 },
  "DELETE /channels/:id/messages/:id": { calls: 5, perMs: 5000 },
  "GET /channels/:id/messages": { calls: 5, perMs: 5000 },
  "POST /channels/:id/typing": { calls: 5, perMs: 5000 },
  "PATCH /channels/:id": { calls: 2, perMs: 600_000 },
};

/** The headers for a call's answer, and the body of a 429 if the call is over a limit. */
export interface Admission {
  headers: Record<string, string>;
  refusal?: object;
}

export class Buckets {
  limits: Record<string, RateLimit> = {};
  readonly #limiter = new RateLimiter();

  admit(call: Call): Admission {
    // Files and answers to interactions carry no token, and count against no limit.
    if (!call.authorized) return { headers: {} };
    const overall = this.limits.global && this.#limiter.offer("global", this.limits.global);
    if (overall && !overall.allowed) {
      const headers = { "x-ratelimit-global": "true", "x-ratelimit-scope": "global" };
      return tooManyRequests(overall.resetMs, headers);
    }
    const route = routeOf(call);
    const limit = this.limits[route];
    if (!limit) return { headers: {} };
    const channelId = call.path.split("/")[2];
    const { allowed, remaining, resetMs } = this.#limiter.offer(`${route} ${channelId}`, limit);
    const headers = {
      "x-ratelimit-bucket": Buffer.from(route).toString("hex"),
      "x-ratelimit-limit": String(limit.calls),
      "x-ratelimit-remaining": String(remaining),
      "x-ratelimit-reset-after": String(resetMs / 1000),
    };
    return allowed
      ? { headers }
      : tooManyRequests(resetMs, { ...headers, "x-ratelimit-scope": "user" });
  }
}

export function tooManyRequests(
  waitMs: number,
  headers: Record<string, string>,
): Required<Admission> {
  const global = "x-ratelimit-global" in headers;
  return {
    headers: { ...headers, "retry-after": String(Math.ceil(waitMs / 1000)) },
    refusal: { message: "You are being rate limited.", retry_after: waitMs / 1000, global },
  };
}
