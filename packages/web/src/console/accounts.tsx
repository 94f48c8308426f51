import type { AccountView, HealthView, ModelView } from "@forkline/gateway/views";
import type { VNode } from "preact";
import { useData } from "../gateway/live.ts";
import { Empty } from "../parts/page.tsx";
import { Problems } from "./health.tsx";
import { List } from "./parts/list.tsx";
import { counted, DateTime, Page } from "./parts/page.tsx";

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

const ROLES = { default: "The default", fallback: "A fallback", assistant: "An assistant's own" };

/** A model is never green, because only its next call can show that it works. */
function Model({ row }: { row: ModelView & { isStale: boolean } }): VNode {
  const { name, role, reason, since, isAnswering, isStale } = row;
  const working =
    isAnswering && role === "fallback" ? ["Standing in", "warning"] : ["No failure seen", ""];
  const [label, tone] = isStale ? ["Unknown", ""] : reason ? ["Failing", "bad"] : working;
  return (
    <div class="what">
      <p class="title">
        <b>{name}</b>
        <span class={`tag ${tone}`}>{label}</span>
      </p>
      <p class="muted">
        {ROLES[role]}
        {since && (
          <>
            , failing since <DateTime at={since} />
          </>
        )}
      </p>
    </div>
  );
}

function Gateway({ row }: { row: NonNullable<HealthView["gateways"]>[number] }): VNode {
  const { name, since, accounts, turns } = row;
  return (
    <div class="what">
      <p class="title">
        <b>{name}</b>
        <span class="tag">{counted(turns, "turn")} running</span>
      </p>
      <p>Listens to {accounts.join(", ") || "no account, and stands by"}</p>
      <p class="muted">
        Connected since <DateTime at={since} />
      </p>
    </div>
  );
}

export const NO_CHANNEL = (
  <Empty icon="pulse" title="No channel is enabled">
    Add one under <code>channels</code> in the config.
  </Empty>
);

export function Accounts(): VNode {
  const health = useData<HealthView>("health", "health");
  return (
    <Page
      loaded={useData<AccountView[]>("accounts", "accounts")}
      intro={
        <>
          What is wrong now, each bot's connection, and the models. <code>forkline doctor</code>{" "}
          checks tokens and permissions.
        </>
      }
    >
      {(accounts, isStale) => (
        <>
          <Problems {...health} />
          <List
            title="Connections"
            rows={accounts.map((account) => ({ ...account, isStale }))}
            keyOf={({ key }) => key}
            Row={Account}
            empty={NO_CHANNEL}
          />
          <List
            title="Gateways"
            rows={isStale ? [] : (health.data?.gateways ?? [])}
            keyOf={({ name }) => name}
            Row={Gateway}
          />
          <List
            title="Models"
            rows={(health.data?.models ?? []).map((model) => ({ ...model, isStale }))}
            keyOf={({ name }) => name}
            Row={Model}
          />
        </>
      )}
    </Page>
  );
}
