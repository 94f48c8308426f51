import type { AccountView } from "@forkline/gateway/views";
import type { VNode } from "preact";
import { useData } from "../gateway/live.ts";
import { Empty } from "../parts/page.tsx";
import { Problems } from "./health.tsx";
import { List } from "./parts/list.tsx";
import { DateTime, Page } from "./parts/page.tsx";

const STATES = {
  up: ["Connected", "good"],
  starting: ["Starting", ""],
  degraded: ["Retrying", "warning"],
  stopped: ["Stopped", "bad"],
};

function Account({
  row: { key, health, isStale },
}: {
  row: AccountView & { isStale: boolean };
}): VNode {
  const [label, tone] = isStale ? ["Unknown", ""] : STATES[health.state];
  return (
    <div class="what">
      <p class="title">
        <b>{key}</b>
        <span class={`tag ${tone}`}>{label}</span>
      </p>
      {health.detail && <p>{health.detail}</p>}
      {!isStale && (
        <p class="muted">
          Since <DateTime at={health.since} />
        </p>
      )}
    </div>
  );
}

export const NO_CHANNEL = (
  <Empty icon="pulse" title="No channel is enabled">
    Add one under <code>channels</code> in the config.
  </Empty>
);

export function Accounts(): VNode {
  return (
    <Page
      loaded={useData<AccountView[]>("accounts", "accounts")}
      intro={
        <>
          What is wrong now, and each bot's connection. <code>forkline doctor</code> checks tokens
          and permissions.
        </>
      }
    >
      {(accounts, isStale) => (
        <>
          <Problems />
          <List
            title="Connections"
            rows={accounts.map((account) => ({ ...account, isStale }))}
            keyOf={({ key }) => key}
            Row={Account}
            empty={NO_CHANNEL}
          />
        </>
      )}
    </Page>
  );
}
