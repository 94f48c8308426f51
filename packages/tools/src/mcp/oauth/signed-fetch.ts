/**
 * Adds the saved token to a server's requests, and renews it when the server refuses it. The SDK's
 * `authProvider` is not told which token was refused, so calls that fail together would each renew it.
 */
import { reasonWithCode } from "@forkline/sdk";
import {
  extractWWWAuthenticateParams,
  type FetchLike,
  OAuthError,
  refreshAuthorization,
} from "@modelcontextprotocol/client";
import { SignInNeeded } from "../types.ts";
import type { SavedSignIn, SignIn } from "./saved-sign-in.ts";

const RENEWAL_TIMEOUT_MS = 30_000;
/** With any other error, the same refresh token may still work later. */
const FINAL_ERRORS = ["invalid_grant", "invalid_client", "unauthorized_client", "invalid_token"];
const EXPIRED = "its sign-in has expired or was revoked";

export interface SignInAccess {
  /** Undefined where there is no database. */
  saved: SavedSignIn | undefined;
  /** Gets each secret before it is used. */
  onSecrets(values: string[]): void;
}

export const secretsOfSignIn = ({ tokens, client }: SignIn): string[] =>
  [tokens.access_token, tokens.refresh_token, tokens.id_token, client.client_secret].filter(
    (secret) => secret !== undefined,
  );

async function refresh(signIn: SignIn, signal: AbortSignal): Promise<SignIn | undefined> {
  const { tokens, client, discovery, resource } = signIn;
  if (!tokens.refresh_token) return undefined;
  try {
    const renewed = await refreshAuthorization(discovery.authorizationServerUrl, {
      metadata: discovery.authorizationServerMetadata,
      clientInformation: client,
      refreshToken: tokens.refresh_token,
      resource,
      fetchFn: (url, init) => fetch(url, { ...init, signal }),
    });
    return { ...signIn, tokens: renewed };
  } catch (error) {
    if (error instanceof OAuthError && FINAL_ERRORS.includes(error.code)) return undefined;
    throw new Error(`its token could not be renewed: ${reasonWithCode(error)}`);
  }
}

/** Returns a newer sign-in than the refused one, which another call or program may have saved. */
function renew(saved: SavedSignIn, refused: SignIn): Promise<SignIn> {
  // Stopping the call must not stop this: a refresh token that was used and not saved is lost.
  const signal = AbortSignal.timeout(RENEWAL_TIMEOUT_MS);
  const isNewer = (signIn: SignIn | undefined): signIn is SignIn =>
    signIn !== undefined && signIn.tokens.access_token !== refused.tokens.access_token;
  return saved.exclusively(signal, async () => {
    const before = await saved.read();
    if (isNewer(before)) return before;
    const renewed = before && (await refresh(refused, signal));
    // `mcp login`, `mcp logout` and `doctor` run in processes of their own, and may have come between.
    const after = await saved.read();
    if (isNewer(after)) return after;
    if (!renewed || !after) throw new SignInNeeded(EXPIRED);
    await saved.write(renewed);
    return renewed;
  });
}

export function signedFetch({ saved, onSecrets }: SignInAccess): FetchLike {
  return async (url, init) => {
    function send(signIn: SignIn | undefined): Promise<Response> {
      const headers = new Headers(init?.headers);
      if (signIn) {
        onSecrets(secretsOfSignIn(signIn));
        headers.set("authorization", `Bearer ${signIn.tokens.access_token}`);
      }
      return fetch(url, { ...init, headers });
    }

    const signIn = await saved?.read();
    let response = await send(signIn);
    if (response.status === 401 && saved && signIn) {
      await response.body?.cancel();
      response = await send(await renew(saved, signIn));
    }
    const { error, scope = "" } = extractWWWAuthenticateParams(response);
    const lacksScope = response.status === 403 && error === "insufficient_scope";
    if (response.status !== 401 && !lacksScope) return response;
    await response.body?.cancel();
    if (!lacksScope) throw new SignInNeeded(signIn ? EXPIRED : "it answered HTTP 401");
    throw new SignInNeeded(`it wants more rights; add "${scope}" to its oauth.scopes first`);
  };
}
