import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { Problem } from "./parts/page.tsx";

export function SignIn({
  problem,
  signIn,
}: {
  problem: string | undefined;
  signIn(token: string): void;
}): VNode {
  const [typed, setTyped] = useState("");
  const submit = (event: Event): void => {
    event.preventDefault();
    // People paste the whole link as well.
    signIn(new URLSearchParams(typed.split("#")[1]).get("token") ?? typed.trim());
  };
  return (
    <main class="sign-in">
      <form class="card" onSubmit={submit}>
        <img src="icon.svg" alt="" width="44" height="44" />
        <h1>Sign in to Forkline</h1>
        <p class="muted">
          Open the link that <code>forkline start</code> printed, or paste the token here. It is
          your <code>http.token</code>, or else in the file <code>http-token</code> in the data
          directory. With PostgreSQL, each start prints the link.
        </p>
        <label for="token">Token</label>
        <input
          id="token"
          type="password"
          autocomplete="current-password"
          required
          pattern="[ -~]*[!-~][ -~]*"
          title="Letters, digits and ASCII punctuation"
          value={typed}
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
        <Problem text={problem} />
        <button type="submit" class="button primary">
          Sign in
        </button>
      </form>
    </main>
  );
}
