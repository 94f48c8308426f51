import type {
  ErasedView,
  PairingView,
  PeopleView,
  PersonView,
  StoredView,
} from "@forkline/gateway/views";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { useData } from "../gateway/live.ts";
import { Problem } from "../parts/page.tsx";
import { ActionButton, AskingButton, type Outcome, Told, usePoster } from "./parts/actions.tsx";
import { List, Pager, Search, usePaging } from "./parts/list.tsx";
import { counted, DateTime, KeyPath, Page, withQuery } from "./parts/page.tsx";
import type { RowProps } from "./parts/steady-rows.ts";

type Right = PersonView["rights"][number];

function Request({ row, isGone, keep }: RowProps<PairingView>): VNode {
  const { code, name, identity, expiresAt } = row;
  const { post, isBusy, outcome } = usePoster("pairings", "people");
  const answer = (action: string, told: string) => (): unknown => {
    keep();
    return post(`pairings/${code}/${action}`, told);
  };
  const disabled = isBusy || isGone;
  return (
    <>
      <div class="what">
        <b>{name}</b>
        <p class="muted">
          {identity} · code <code>{code}</code>, good until <DateTime at={expiresAt} />
        </p>
      </div>
      <div class="controls">
        <ActionButton
          tone="primary"
          disabled={disabled}
          onPress={answer("approve", `${name} can now write to the assistant.`)}
        >
          Approve
        </ActionButton>
        <ActionButton
          disabled={disabled}
          onPress={answer("decline", "Declined. They are not told, and can ask again.")}
        >
          Decline
        </ActionButton>
      </div>
      <Told outcome={outcome} />
      {isGone && !isBusy && !outcome && <p class="told muted">Answered elsewhere, or expired.</p>}
    </>
  );
}

function RightText({ right }: { right: Right }): VNode {
  switch (right.kind) {
    case "config":
      return (
        <>
          by <code>{right.key}</code> in the config
        </>
      );
    case "paired":
      return (
        <>
          paired on <DateTime at={right.at} />
        </>
      );
    case "linked":
      return (
        <>
          linked to {right.sameAs} on <DateTime at={right.at} />
        </>
      );
    case "lapsed":
      return <>no access: it is linked to {right.sameAs}, which has none</>;
  }
}

function WhatIsErased({ path, hasAccess }: { path: string; hasAccess: boolean }): VNode {
  const { data, error } = useData<StoredView>(`${path}/stored`, "people");
  return (
    <>
      <p class="stored">
        {data
          ? `This removes ${data.summary}, for ${data.identities.join(", ") || "this person"}.`
          : (error ?? "Counting what is stored…")}
      </p>
      <p>
        It cannot be undone. {hasAccess && "Their access stays. "}Backups, the chat apps and the
        model's provider keep what they have.
      </p>
    </>
  );
}

function toldOfErasing({ summary, copiesLeft }: ErasedView): Outcome {
  const left = ` The model's provider keeps ${counted(copiesLeft, "file")} for up to a week.`;
  return { text: `Erased ${summary}.${copiesLeft > 0 ? left : ""}` };
}

function Person({ row, isGone, keep }: RowProps<PersonView>): VNode {
  const { name, owner, rights } = row;
  const { post, isBusy, outcome } = usePoster("people");
  const hasAccess = !isGone && rights.some(({ kind }) => kind !== "lapsed");
  const granted = rights.filter(({ kind }) => kind !== "config");
  const path = `people/${encodeURIComponent(row.label)}`;
  const erase = (): unknown => {
    keep();
    return post(`${path}/erase`, toldOfErasing);
  };
  async function revoke({ identity }: Right): Promise<void> {
    const listed = rights.find((right) => right.kind === "config" && right.identity === identity);
    const told =
      listed?.kind === "config"
        ? {
            text: `${identity} is still let in by ${listed.key}. Remove it from the config.`,
            isError: true,
          }
        : { text: `Revoked ${identity}.` };
    keep();
    await post(`grants/${encodeURIComponent(identity)}/revoke`, () => told);
  }
  return (
    <>
      <div class="what">
        <p class="title">
          <b>{name}</b>
          {owner && <span class="tag branch">Owner</span>}
          {!hasAccess && <span class="tag">Not let in by name</span>}
        </p>
        {(isGone ? [] : rights).map((right) => (
          <p key={JSON.stringify(right)} class="muted">
            {right.identity} · <RightText right={right} />
          </p>
        ))}
        {(isGone || rights.length === 0) && <p class="muted">{row.id}</p>}
      </div>
      <div class="controls">
        {granted.map((right) => (
          <AskingButton
            key={right.identity}
            label={rights.length > 1 ? `Revoke ${right.identity}` : "Revoke"}
            disabled={isBusy || isGone}
            title={`Shut out ${right.identity}?`}
            confirm="Revoke access"
            onConfirm={() => revoke(right)}
          >
            <p>
              {name} is no longer answered there, nor on any identity that is linked to it. Their
              conversations stay.
            </p>
          </AskingButton>
        ))}
        <AskingButton
          label="Erase"
          disabled={isBusy}
          title={`Erase all that is stored of ${name}?`}
          confirm="Erase for good"
          onConfirm={erase}
        >
          <WhatIsErased path={path} hasAccess={hasAccess} />
        </AskingButton>
      </div>
      <Told outcome={outcome} />
    </>
  );
}

function Rule({ row: { text, key, isOpen } }: RowProps<PeopleView["rules"][number]>): VNode {
  return (
    <div class="what">
      <p class="title">
        <span>{text}</span>
        {isOpen && <span class="tag warning">Open</span>}
      </p>
      <p class="muted">
        <code>
          <KeyPath path={key} />
        </code>
      </p>
    </div>
  );
}

function Requests(): VNode {
  const { data, error } = useData<PairingView[]>("pairings", "pairings");
  if (!data) return <Problem text={error} />;
  return (
    <List
      title="Asking to be let in"
      rows={data}
      keyOf={({ code }) => code}
      Row={Request}
      empty={
        <p class="muted none">
          Nobody is waiting. A stranger who sends a direct message gets a code, and is listed here
          for an hour.
        </p>
      }
    />
  );
}

export function People(): VNode {
  const [search, setSearch] = useState("");
  const paging = usePaging<number>(search);
  const loaded = useData<PeopleView>(
    withQuery("people", { search, offset: paging.start }),
    "people",
  );
  return (
    <Page
      loaded={loaded}
      intro="Who has access, and by what right. Anyone can choose any name, so ask a stranger for their code before you approve."
    >
      {({ people, total, nextOffset, rules }) => (
        <>
          <Requests />
          <List
            title="Rules for many"
            rows={rules}
            keyOf={({ key, text }) => key + text}
            Row={Rule}
          />
          <List
            title="People"
            note={counted(total, "person", "people")}
            rows={people}
            keyOf={({ id }) => id}
            query={loaded.path}
            Row={Person}
            controls={
              <>
                <Search label="Search people" onSearch={setSearch} />
                <Pager {...paging} next={nextOffset} />
              </>
            }
            empty={
              <p class="muted none">
                {search ? "Nobody matches." : "Nobody has been let in by name."}
              </p>
            }
          />
        </>
      )}
    </Page>
  );
}
