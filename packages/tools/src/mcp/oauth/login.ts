/** Signs a person in to a server: the SDK's authorization code flow, with what it learns kept in memory. */
import { randomUUID } from "node:crypto";
import {
  auth,
  computeScopeUnion,
  extractWWWAuthenticateParams,
  type FetchLike,
  type OAuthClientProvider,
} from "@modelcontextprotocol/client";
import type { HttpServerConfig } from "../types.ts";
import type { SignIn } from "./saved-sign-in.ts";

const REQUEST_TIMEOUT_MS = 30_000;

export interface Login {
  /** The page on which the person signs in. */
  url: URL;
  /** Comes back in the address that the browser is sent to, and ties that address to this login. */
  state: string;
  /** Takes the query of that address. */
  finish(query: URLSearchParams): Promise<SignIn>;
}

const timedFetch: FetchLike = (url, init) =>
  fetch(url, { ...init, signal: AbortSignal.timeout(REQUEST_TIMEOUT_MS) });

/** A request with no token makes the server say where to sign in, and for which scopes. */
async function challengeOf({ url, headers }: HttpServerConfig): Promise<Response> {
  const response = await timedFetch(url, {
    method: "POST",
    headers: {
      ...headers,
      "content-type": "application/json",
      accept: "application/json, text/event-stream",
    },
    body: JSON.stringify({ jsonrpc: "2.0", id: 0, method: "ping" }),
    redirect: "manual",
  });
  await response.body?.cancel();
  return response;
}

/** Says what is missing, where the SDK would only report a failed registration. */
function checkDiscovery({ discovery, client }: Partial<SignIn>, status: number): void {
  const metadata = discovery?.authorizationServerMetadata;
  if (!metadata && !discovery?.resourceMetadata && status !== 401) {
    throw new Error(`it asks for no sign-in (it answered HTTP ${status}), and offers none`);
  }
  if (metadata && !metadata.registration_endpoint && !client) {
    throw new Error(
      "it takes only clients that were registered beforehand. Register one with the service, and set the server's oauth.clientId",
    );
  }
}

export async function beginLogin(config: HttpServerConfig, redirectUrl: string): Promise<Login> {
  const { clientId, clientSecret, scopes } = config.oauth ?? {};
  const response = await challengeOf(config);
  const challenge = extractWWWAuthenticateParams(response);
  const state = randomUUID();
  const learned: Partial<SignIn> & { url?: URL; verifier?: string } = {
    client: clientId ? { client_id: clientId, client_secret: clientSecret } : undefined,
  };
  const learn = (fields: typeof learned): void => void Object.assign(learned, fields);
  const provider: OAuthClientProvider = {
    redirectUrl,
    clientMetadata: {
      client_name: "Forkline",
      redirect_uris: [redirectUrl],
      grant_types: ["authorization_code", "refresh_token"],
      response_types: ["code"],
      token_endpoint_auth_method: clientSecret ? undefined : "none",
    },
    sdkLogger: {},
    state: () => state,
    clientInformation: () => learned.client,
    saveClientInformation: (client) => learn({ client }),
    tokens: () => undefined,
    saveTokens: (tokens) => learn({ tokens }),
    codeVerifier: () => learned.verifier ?? "",
    saveCodeVerifier: (verifier) => learn({ verifier }),
    discoveryState: () => learned.discovery,
    saveDiscoveryState(discovery) {
      learn({ discovery });
      checkDiscovery(learned, response.status);
    },
    saveResourceUrl: (resource) => learn({ resource }),
    redirectToAuthorization: (url) => learn({ url }),
  };
  const options = {
    serverUrl: config.url,
    resourceMetadataUrl: challenge.resourceMetadataUrl,
    scope: computeScopeUnion(challenge.scope, scopes?.join(" ")),
    fetchFn: timedFetch,
  };
  await auth(provider, options);
  const { url } = learned;
  if (!url || !/^https?:$/.test(url.protocol))
    throw new Error("it names no web page to sign in on");

  async function finish(query: URLSearchParams): Promise<SignIn> {
    const authorizationCode = query.get("code");
    if (!authorizationCode) {
      throw new Error(`the sign-in was turned down (${query.get("error") ?? "no code came back"})`);
    }
    await auth(provider, { ...options, authorizationCode, iss: query.get("iss") ?? undefined });
    const { tokens, client, discovery, resource } = learned;
    if (!tokens || !client || !discovery) throw new Error("it gave no token");
    return { tokens, client, discovery, resource };
  }
  return { url, state, finish };
}
