import type { SessionView } from "@forkline/gateway/views";
import type { VNode } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { Api } from "./gateway/api.ts";
import { ConnectedContext, Live, LiveContext, useData } from "./gateway/live.ts";
import { useSession } from "./gateway/session.ts";
import { IconButton } from "./parts/icons.tsx";
import { Empty } from "./parts/page.tsx";
import { Shell } from "./shell.tsx";
import { SignIn } from "./sign-in.tsx";

function SignedIn({ live, signOut }: { live: Live; signOut(): void }): VNode | null {
  const [connected, setConnected] = useState(true);
  useEffect(() => live.start(setConnected), [live]);
  const { data, error } = useData<SessionView>("session", "accounts");
  if (data) {
    return (
      <ConnectedContext.Provider value={connected}>
        <Shell session={data} connected={connected} signOut={signOut} />
      </ConnectedContext.Provider>
    );
  }
  return error ? (
    <Empty icon="alert" title="No connection">
      {error}
    </Empty>
  ) : null;
}

export function App(): VNode | null {
  const { token, problem, isChecking, signIn, signOut, refuse, dismissProblem } = useSession();
  const live = useMemo(
    () => (token === undefined ? undefined : new Live(new Api(token, () => refuse(token)))),
    [token, refuse],
  );
  if (isChecking) return null;
  if (!live) return <SignIn problem={problem} signIn={signIn} />;
  return (
    <LiveContext.Provider value={live}>
      <SignedIn key={token} live={live} signOut={signOut} />
      {problem && (
        <div class="card toast" role="alert">
          <p>That link did not sign in, and you stay signed in as before. {problem}</p>
          <IconButton icon="close" label="Close" onClick={dismissProblem} />
        </div>
      )}
    </LiveContext.Provider>
  );
}
