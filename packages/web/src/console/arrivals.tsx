import type {
  AccountView,
  ArrivalStatus,
  ArrivalsView,
  ArrivalView,
} from "@forkline/gateway/views";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { useData } from "../gateway/live.ts";
import { Empty } from "../parts/page.tsx";
import { readerPage } from "../route.ts";
import { List, Pager, Search, usePaging } from "./parts/list.tsx";
import { DateTime, Page, withQuery } from "./parts/page.tsx";
import { Reason, StatusTag, toneOf } from "./parts/status.tsx";

const FILTERS: Record<string, ArrivalStatus[]> = {
  "Any ending": [],
  "Went wrong": ["refused", "failed", "undelivered", "retrying"],
  Answered: ["delivered"],
  "Under way": ["waiting", "working", "sending", "retrying"],
  "Not delivered": ["undelivered"],
  Failed: ["failed"],
  Refused: ["refused"],
  Stopped: ["stopped"],
  Ignored: ["ignored"],
  "No message": ["nothing-sent"],
  Handled: ["handled"],
};

function Answer({ answer }: { answer: NonNullable<ArrivalView["answer"]> }): VNode {
  const { where, mode, modeSource, assistant, assistantSource, model, fallbackFor } = answer;
  const facts = {
    Place: where,
    Mode: `${mode}, set by ${modeSource}`,
    Assistant: assistantSource ? `${assistant}, set by ${assistantSource}` : assistant,
    ...(model && { Model: fallbackFor ? `${model}, in place of ${fallbackFor}` : model }),
  };
  return (
    <dl class="facts">
      {Object.entries(facts).map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt> <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

function Arrival({ row }: { row: ArrivalView }): VNode {
  const { at, placeName, senderName, identity, text, outcome, conversation, status, answer } = row;
  return (
    <div class="what">
      <p class="title">
        <b>{senderName}</b>
        <StatusTag status={status} />
      </p>
      <p class="muted">
        <DateTime at={at} /> · {placeName}
        {identity && ` · ${identity}`}
      </p>
      {text && <p>{text}</p>}
      <div class={`outcome ${toneOf(status)}`}>
        {outcome ?? "Waits to be handled."}{" "}
        {conversation && <a href={readerPage(conversation.id)}>{conversation.title}</a>}
        {answer && <Answer answer={answer} />}
      </div>
      <Reason text={row.problem} />
    </div>
  );
}

function Choice(props: {
  label: string;
  options: [value: string, label: string][];
  choose(value: string): void;
}): VNode {
  return (
    <select aria-label={props.label} onChange={(event) => props.choose(event.currentTarget.value)}>
      {props.options.map(([value, label]) => (
        <option key={label} value={value}>
          {label}
        </option>
      ))}
    </select>
  );
}

function NoArrivals({ isFiltered, more }: { isFiltered: boolean; more: boolean }): VNode {
  return isFiltered ? (
    <Empty icon="list" title={more ? "No match so far" : "No message matches"}>
      {more ? "Older goes on looking." : "Try fewer words, or another filter."}
    </Empty>
  ) : (
    <Empty icon="list" title="No message has arrived">
      If you have written and it is not listed, the app did not pass it on. Run{" "}
      <code>forkline doctor</code>.
    </Empty>
  );
}

export function Arrivals(): VNode {
  const [search, setSearch] = useState("");
  const [account, setAccount] = useState("");
  const [status, setStatus] = useState("");
  const paging = usePaging<string>([search, account, status].join());
  const path = withQuery("arrivals", { search, account, status, before: paging.start });
  const loaded = useData<ArrivalsView>(path, "arrivals");
  const accounts = useData<AccountView[]>("accounts", "accounts").data ?? [];
  return (
    <Page
      loaded={loaded}
      intro="Why each message of the last week went where it did, and how it ended. What strangers write is not kept."
    >
      {({ arrivals, more, next }) => (
        <>
          <search class="controls filters">
            <Search label="Search messages" onSearch={setSearch} />
            <Choice
              label="Account"
              options={[
                ["", "Every account"],
                ...accounts.map(({ key }): [string, string] => [key, key]),
              ]}
              choose={setAccount}
            />
            <Choice
              label="Ending"
              options={Object.entries(FILTERS).map(([label, statuses]) => [statuses.join(), label])}
              choose={setStatus}
            />
          </search>
          <List
            title="Newest first"
            rows={arrivals}
            keyOf={({ id }) => id}
            query={loaded.path}
            Row={Arrival}
            controls={<Pager {...paging} next={next} labels={["Newer", "Older"]} />}
            empty={<NoArrivals isFiltered={Boolean(search || account || status)} more={more} />}
          />
        </>
      )}
    </Page>
  );
}
