/** The token that this browser is signed in with. All of its tabs share it. */
import { reasonOf } from "@forkline/sdk";
import { useCallback, useEffect, useState } from "preact/hooks";
import { keep, recall } from "../storage.ts";
import { Api } from "./api.ts";

const NOT_ACCEPTED = "The gateway did not accept that token.";

export interface Session {
  token?: string;
  /** Why the latest token was not taken. An earlier one may still be in use. */
  problem?: string;
  /** True while the link that opened the page is being tried. */
  isChecking: boolean;
  signIn(token: string): void;
  signOut(): void;
  /** Drops a token that the gateway has stopped taking. */
  refuse(token: string): void;
  dismissProblem(): void;
}

type State = Pick<Session, "token" | "problem">;

const storedToken = (): string | undefined => recall<string>("localStorage", "token");

/** Takes the token out of the address, so that it is not bookmarked or shared with it. */
function tokenInAddress(): string | undefined {
  const token = new URLSearchParams(location.hash.slice(1)).get("token");
  if (token !== null) history.replaceState(null, "", location.pathname);
  return token ?? undefined;
}

/** Resolves to why a token cannot be used, or to undefined if it can. */
async function problemWith(token: string): Promise<string | undefined> {
  // A header cannot carry other characters.
  let isRefused = !/^[ -~]+$/.test(token);
  const api = new Api(token, () => {
    isRefused = true;
  });
  const failure = isRefused ? undefined : await api.get("session").then(() => undefined, reasonOf);
  return isRefused ? NOT_ACCEPTED : failure;
}

export function useSession(): Session {
  const [state, setState] = useState<State>(() => ({ token: storedToken() }));
  const [linked, setLinked] = useState(tokenInAddress);

  /** A token replaces the one in use only once the gateway has taken it. */
  const signIn = useCallback(async (token: string): Promise<void> => {
    const problem = await problemWith(token);
    // Other tabs see every write, so an unchanged token is not written again.
    if (!problem && token !== storedToken()) keep("localStorage", "token", token);
    setState((current) => (problem ? { ...current, problem } : { token }));
  }, []);

  useEffect(() => {
    if (linked !== undefined) void signIn(linked).then(() => setLinked(undefined));
  }, [linked, signIn]);

  useEffect(() => {
    const followLink = (): void => {
      const token = tokenInAddress();
      if (token !== undefined) void signIn(token);
    };
    const followOtherTabs = ({ key }: StorageEvent): void => {
      if (key === null || key.endsWith(".token")) setState({ token: storedToken() });
    };
    window.addEventListener("hashchange", followLink);
    window.addEventListener("storage", followOtherTabs);
    return () => {
      window.removeEventListener("hashchange", followLink);
      window.removeEventListener("storage", followOtherTabs);
    };
  }, [signIn]);

  const refuse = useCallback((token: string): void => {
    if (storedToken() === token) keep("localStorage", "token", undefined);
    setState((current) => (current.token === token ? { problem: NOT_ACCEPTED } : current));
  }, []);

  return {
    ...state,
    isChecking: linked !== undefined,
    signIn,
    refuse,
    signOut() {
      keep("localStorage", "token", undefined);
      setState({});
    },
    dismissProblem: () => setState(({ token }) => ({ token })),
  };
}
