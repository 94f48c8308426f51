/** Checks the Host, Origin and token of requests and WebSocket upgrades, on loopback too. */
import type { IncomingMessage } from "node:http";
import { isIP } from "node:net";
import { bearerOf, isSecret } from "./secret.ts";

export interface Refusal {
  status: 401 | 403 | 404 | 503;
  error: string;
}

type Headers = IncomingMessage["headers"];

export interface Guard {
  /** Refuses a name that is not ours, as after DNS rebinding, and a page on another origin. */
  site(headers: Headers): Refusal | undefined;
  token(given: string | undefined): Refusal | undefined;
}

const LOOPBACK = /^(localhost|127(\.\d+){3}|\[?::1\]?)$/;
const HOST = /^([\w.-]+|\[[\da-f:.]+\])(?::\d+)?$/;

export function createGuard(http: { host: string; allowedHosts: string[] }, token: string): Guard {
  const { allowedHosts } = http;
  const bound = http.host.toLowerCase();

  function isOurs(host: string): boolean {
    const name = HOST.exec(host)?.[1];
    if (name === undefined) return false;
    // An IP address as Host is safe, because DNS rebinding needs a host name.
    if (isIP(name.replace(/^\[|\]$/g, "")) && !LOOPBACK.test(bound)) return true;
    return (
      LOOPBACK.test(name) ||
      name === bound ||
      [host, name].some((each) => allowedHosts.includes(each))
    );
  }

  /** A proxy may rewrite Host, so the origin can also be a listed one, port and all. */
  function isOurPage(origin: string, host: string): boolean {
    const from = /^https?:\/\/(.+)$/.exec(origin.toLowerCase())?.[1];
    return from !== undefined && (from === host || allowedHosts.includes(from));
  }

  return {
    site(headers) {
      const host = headers.host?.toLowerCase() ?? "";
      if (!isOurs(host)) {
        const error =
          "This server does not go by that name. If it should, add the name to http.allowedHosts.";
        return { status: 403, error };
      }
      if (headers.origin === undefined || isOurPage(headers.origin, host)) return undefined;
      const error =
        "Pages on other origins may not use this server. Behind a proxy, add its name to http.allowedHosts.";
      return { status: 403, error };
    },
    token: (given) =>
      isSecret(given, token)
        ? undefined
        : {
            status: 401,
            error: "The token is missing or wrong. Send it as: Authorization: Bearer <token>",
          },
  };
}

/** A browser cannot set a WebSocket's headers, so it offers the subprotocol `token.<hex>`. */
export function tokenOfUpgrade(headers: Headers): string | undefined {
  const hex = /(?:^|,)\s*token\.([\da-f]+)/.exec(headers["sec-websocket-protocol"] ?? "")?.[1];
  return hex === undefined ? bearerOf(headers.authorization) : Buffer.from(hex, "hex").toString();
}
