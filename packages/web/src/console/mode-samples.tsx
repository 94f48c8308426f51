import type { AccountView } from "@forkline/gateway/views";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { useData } from "../gateway/live.ts";
import { Icon } from "../parts/icons.tsx";

const STYLES = {
  quote: "a reply quotes the question",
  thread: "a reply goes into a thread under the question",
  none: "there are no replies, so the mode changes nothing",
};

/** The gateway has run this turn through the account's own reply filter. */
function Sample({
  sample,
  style,
}: {
  sample: AccountView["samples"][number];
  style: AccountView["style"];
}): VNode {
  return (
    <figure class="card sample" aria-label={`Mode ${sample.mode}`}>
      <figcaption>
        <span class={`tag mode-${sample.mode}`}>{sample.mode}</span>
      </figcaption>
      <p class="asked">Your question</p>
      {sample.parts.map(({ part, isReply }) => (
        <p key={part} class={isReply ? `as-${style}` : undefined}>
          {isReply && (
            <small>
              <Icon name="reply" /> {style === "quote" ? "Your question" : "In the thread"}
            </small>
          )}
          {part}
        </p>
      ))}
    </figure>
  );
}

export function ModeSamples(): VNode {
  const [chosen, choose] = useState<string>();
  const accounts = useData<AccountView[]>("accounts", "accounts").data ?? [];
  const shown = accounts.find(({ key }) => key === chosen) ?? accounts[0];
  return (
    <div class="samples">
      <h2>What each mode looks like</h2>
      <p>
        On{" "}
        <select
          aria-label="Account"
          value={shown?.key}
          onChange={(event) => choose(event.currentTarget.value)}
        >
          {accounts.map(({ key }) => (
            <option key={key}>{key}</option>
          ))}
        </select>{" "}
        {shown && STYLES[shown.style]}.
      </p>
      <div class="tiles">
        {shown?.samples.map((sample) => (
          <Sample key={sample.mode} sample={sample} style={shown.style} />
        ))}
      </div>
    </div>
  );
}
