import type { SessionView } from "@forkline/gateway/views";
import type { VNode } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { Api } from "./gateway/api.ts";
import { Live, LiveContext, useData } from "./gateway/live.ts";
import { Empty } from "./parts/page.tsx";
import { Shell } from "./shell.tsx";
import { SignIn } from "./sign-in.tsx";
import { keep, recall } from "./storage.ts";

/** Takes the token out of the address, so that it is not bookmarked or shared with it. */
function tokenInAddress(): string | undefined {
  const token = new URLSearchParams(location.hash.slice(1)).get("token");
  if (token !== null) history.replaceState(null, "", location.pathname);
  return token || undefined;
}

function SignedIn({ live, signOut }: { live: Live; signOut(): void }): VNode | null {
  const [connected, setConnected] = useState(true);
  useEffect(() => live.start(setConnected), [live]);
  const { data, error } = useData<SessionView>("session", "accounts");
  if (data) return <Shell session={data} connected={connected} signOut={signOut} />;
  return error ? (
    <Empty icon="alert" title="No connection">
      {error}
    </Empty>
  ) : null;
}

export function App(): VNode {
  const [token, setToken] = useState(
    () => tokenInAddress() ?? recall<string>("localStorage", "token"),
  );
  const [refused, setRefused] = useState(false);
  useEffect(() => keep("localStorage", "token", token), [token]);
  useEffect(() => {
    const follow = (): void => {
      const given = tokenInAddress();
      if (given) setToken(given);
    };
    window.addEventListener("hashchange", follow);
    return () => window.removeEventListener("hashchange", follow);
  }, []);

  const live = useMemo(() => {
    const refuse = (): void => {
      setRefused(true);
      setToken((current) => (current === token ? undefined : current));
    };
    return token === undefined ? undefined : new Live(new Api(token, refuse));
  }, [token]);

  if (!live) return <SignIn refused={refused} signIn={setToken} />;
  const signOut = (): void => {
    setRefused(false);
    setToken(undefined);
  };
  return (
    <LiveContext.Provider value={live}>
      <SignedIn key={token} live={live} signOut={signOut} />
    </LiveContext.Provider>
  );
}
