/** Answers HTTP requests, keeps a record of them, and applies faults to writes. */
import type { Downloads, Exchange, Fault, StalledUploads } from "@forkline/testkit";
import { type Buckets, tooManyRequests } from "./rate-limits.ts";
import { Refusal } from "./refusal.ts";
import { type Call, type Facts, route, routeOf } from "./routes.ts";
import { parseForm } from "./uploads.ts";
import { TOKEN, type World } from "./world.ts";

export interface Refused extends Call {
  status: number;
  code: number;
  reason: string;
}

export interface Traffic {
  calls: Call[];
  refused: Refused[];
  rateLimited: Call[];
  faults: Fault[];
  /** Faults for single routes, such as `POST /channels/:id/threads`. */
  routeFaults: Map<string, Fault[]>;
  buckets: Buckets;
  downloads: Downloads;
  uploads: StalledUploads;
}

const WRITE = /^(POST \/channels\/\d+\/messages|PATCH \/channels\/\d+\/messages\/\d+)$/;
/** Answers about the state of the world, which a correct request can get too. */
const NOT_INVALID = [10003, 10007, 10008, 10014, 10062, 50083, 160004];

export async function answer(
  world: World,
  facts: Facts,
  traffic: Traffic,
  exchange: Exchange,
): Promise<void> {
  const { request, response, body } = exchange;
  const type = request.headers["content-type"] ?? "";
  const respond = (parsed: unknown): void => answerCall(world, facts, traffic, exchange, parsed);
  if (!type.startsWith("multipart/"))
    return respond(body.length > 0 ? JSON.parse(String(body)) : undefined);
  const form = await parseForm(body, type);
  traffic.uploads.admit(response, () => respond(form));
}

function answerCall(
  world: World,
  facts: Facts,
  traffic: Traffic,
  exchange: Exchange,
  body: unknown,
): void {
  const { request, response, url } = exchange;
  const call: Call = {
    method: request.method ?? "GET",
    path: url.pathname.replace(/^\/api\/v10(?=\/)/, ""),
    query: Object.fromEntries(url.searchParams),
    body,
    authorized: request.headers.authorization === `Bot ${TOKEN}`,
  };
  traffic.calls.push(call);
  const { headers, refusal } = traffic.buckets.admit(call);
  if (refusal) {
    traffic.rateLimited.push(call);
    exchange.json(429, refusal, headers);
    world.watch.changed();
    return;
  }
  response.setHeaders(new Map(Object.entries(headers)));
  const fault =
    traffic.routeFaults.get(routeOf(call))?.shift() ??
    (WRITE.test(`${call.method} ${call.path}`) ? traffic.faults.shift() : undefined);
  try {
    if (fault && fault.kind !== "reset-after") {
      inflict(fault, exchange);
    } else if (call.path === url.pathname) {
      const file = world.files.get(url.pathname);
      if (file) traffic.downloads.serve(response, file);
      else response.writeHead(404).end();
    } else {
      const result = route(world, facts, call);
      if (fault) request.socket.destroy();
      else if (result === undefined) response.writeHead(204).end();
      else exchange.json(200, result);
    }
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const { status, code, message, errors } = error;
    const reason = errors ? JSON.stringify(errors) : message;
    if (!NOT_INVALID.includes(code)) traffic.refused.push({ ...call, status, code, reason });
    exchange.json(status, { code, message, errors });
  }
  world.watch.changed();
}

function inflict(fault: Fault, { request, json }: Exchange): void {
  if (fault.kind === "rate-limit") {
    const { refusal, headers } = tooManyRequests(fault.retryAfterMs, {
      "x-ratelimit-limit": "5",
      "x-ratelimit-remaining": "0",
      "x-ratelimit-reset-after": String(fault.retryAfterMs / 1000),
      "x-ratelimit-scope": "user",
    });
    json(429, refusal, headers);
  } else if (fault.kind === "server-error")
    json(500, { code: 0, message: "Internal Server Error" });
  else if (fault.kind === "forbidden") json(403, { code: 50013, message: "Missing Permissions" });
  else request.socket.destroy();
}
