import type { AccountView } from "@forkline/gateway/views";
import type { VNode } from "preact";
import { useData } from "../gateway/live.ts";
import { Empty, Page, Time } from "../parts/page.tsx";

const STATES = {
  up: ["Connected", "good"],
  starting: ["Starting", ""],
  degraded: ["Retrying", "warning"],
  stopped: ["Stopped", "bad"],
};

function Account({ key, health }: AccountView): VNode {
  const [label, tone] = STATES[health.state];
  return (
    <li key={key}>
      <div>
        <b>{key}</b>
        {health.detail && <p>{health.detail}</p>}
        <p class="muted">
          Since <Time at={health.since} />
        </p>
      </div>
      <span class={`tag ${tone}`}>{label}</span>
    </li>
  );
}

export function Accounts(): VNode {
  return (
    <Page
      loaded={useData<AccountView[]>("accounts", "accounts")}
      intro={
        <>
          Each bot and its connection. <code>forkline doctor</code> checks its token and
          permissions.
        </>
      }
    >
      {(accounts) =>
        accounts.length > 0 ? (
          <ul class="card rows">{accounts.map(Account)}</ul>
        ) : (
          <Empty icon="pulse" title="No channel is enabled">
            Add one under <code>channels</code> in the config.
          </Empty>
        )
      }
    </Page>
  );
}
