import type { DeliveriesView, DeliveryResult, DeliveryView } from "@forkline/gateway/views";
import { createContext, type VNode } from "preact";
import { useContext, useEffect, useState } from "preact/hooks";
import { useData } from "../gateway/live.ts";
import { Empty } from "../parts/page.tsx";
import { ActionButton, AskingButton, type Outcome, Told, usePoster } from "./parts/actions.tsx";
import { List, Pager, usePaging } from "./parts/list.tsx";
import { counted, DateTime, Page, withQuery } from "./parts/page.tsx";
import { Reason, StatusTag } from "./parts/status.tsx";
import type { RowProps } from "./parts/steady-rows.ts";

type Retrying = DeliveriesView["retrying"][number];

const RESULT_LABELS = {
  delivered: "Delivered",
  undelivered: "Failed again",
  "nothing-sent": "No longer needed",
};

/** Counts the presses of Retry all, each of which is a press of every row's Retry. */
const RetriesOfAll = createContext({ begun: 0, ended: 0 });

/** Follows an answer until it has arrived or failed. */
function Result({ partId }: { partId: string }): VNode | null {
  const [isSettled, setSettled] = useState(false);
  const { data } = useData<DeliveryResult>(
    isSettled ? undefined : `deliveries/${encodeURIComponent(partId)}`,
    "sends",
  );
  useEffect(
    () => setSettled(data !== undefined && !["sending", "retrying"].includes(data.status)),
    [data],
  );
  return data ? <StatusTag status={data.status} labels={RESULT_LABELS} /> : null;
}

function Message({ row, tag }: { row: Retrying; tag: VNode | false }): VNode {
  return (
    <>
      <p class="title">
        <b>To: {row.placeName}</b>
        <span role="status">{tag}</span>
      </p>
      <DateTime at={row.at} />
      <p>{row.text}</p>
      <Reason text={row.reason} />
    </>
  );
}

function Failed({ row, isGone, keep }: RowProps<DeliveryView>): VNode {
  const { id, key, failedParts, allParts, blocked } = row;
  const { post, isBusy, outcome } = usePoster("failures");
  const [presses, setPresses] = useState(0);
  const all = useContext(RetriesOfAll);
  const [allBefore] = useState(all);
  if (all.begun > allBefore.begun) keep();
  const tries = presses + (blocked ? 0 : all.ended - allBefore.ended);
  const act = (action: string) => async (): Promise<void> => {
    keep();
    if (await post(`failures/${encodeURIComponent(id)}/${action}`)) setPresses(presses + 1);
  };
  return (
    <>
      <div class="what">
        <Message
          row={row}
          tag={(tries > 0 || isGone) && <Result key={`${tries} ${isGone}`} partId={key} />}
        />
        {allParts > 1 && (
          <p class="muted">
            {failedParts} of this answer's {allParts} messages failed.
            {failedParts > 1 && " Retry sends them in order."}
          </p>
        )}
        {blocked && <p class="outcome warning">It cannot be retried. {blocked}</p>}
      </div>
      <div class="controls">
        <ActionButton disabled={isBusy || isGone || Boolean(blocked)} onPress={act("retry")}>
          Retry
        </ActionButton>
        <ActionButton disabled={isBusy || isGone} onPress={act("dismiss")}>
          Dismiss
        </ActionButton>
      </div>
      <Told outcome={outcome} />
    </>
  );
}

function StillTrying({ row, isGone }: RowProps<Retrying>): VNode {
  return (
    <div class="what">
      <Message
        row={row}
        tag={isGone ? <Result partId={row.id} /> : <StatusTag status="retrying" />}
      />
    </div>
  );
}

function toldOfRetries({ done, refused }: { done: number; refused: number }): Outcome {
  const left =
    refused > 0 ? ` ${counted(refused, "answer")} cannot be retried; each says why.` : "";
  return {
    text: `Put ${counted(done, "answer")} back in line, the oldest first.${left}`,
    isError: refused > 0,
  };
}

export function Deliveries(): VNode {
  const paging = usePaging<string>();
  const loaded = useData<DeliveriesView>(
    withQuery("deliveries", { before: paging.start }),
    "failures",
  );
  const { post, isBusy, outcome } = usePoster("failures");
  const [retries, setRetries] = useState({ begun: 0, ended: 0 });
  async function retryAll(): Promise<void> {
    const begun = retries.begun + 1;
    setRetries({ ...retries, begun });
    if (await post("failures/retry", toldOfRetries))
      setRetries({ begun, ended: retries.ended + 1 });
  }
  return (
    <Page
      loaded={loaded}
      intro="Messages that the gateway has given up on, kept for 30 days. Mend the cause, then retry."
    >
      {({ failed, next, total, retrying }) => (
        <RetriesOfAll.Provider value={retries}>
          <div>
            <div class="controls">
              <ActionButton disabled={isBusy || total === 0} onPress={retryAll}>
                Retry all
              </ActionButton>
              <AskingButton
                label="Dismiss all"
                disabled={isBusy || total === 0}
                title={`Dismiss ${counted(total, "message")}?`}
                confirm="Dismiss them"
                onConfirm={() => post("failures/dismiss", "Dismissed.")}
              >
                <p>They leave this list, and can no longer be retried.</p>
              </AskingButton>
            </div>
            <Told outcome={outcome} />
          </div>
          <List
            title="Still being tried"
            rows={retrying}
            keyOf={({ id }) => id}
            Row={StillTrying}
          />
          <List
            title="Given up"
            note={total > 0 ? counted(total, "message") : undefined}
            rows={failed}
            keyOf={({ key }) => key}
            query={loaded.path}
            Row={Failed}
            controls={<Pager {...paging} next={next} labels={["Newer", "Older"]} />}
            empty={
              total + retrying.length === 0 && (
                <Empty icon="check" title="Nothing has failed">
                  Rate limits and outages are waited out, so only what an app keeps refusing ends up
                  here.
                </Empty>
              )
            }
          />
        </RetriesOfAll.Provider>
      )}
    </Page>
  );
}
