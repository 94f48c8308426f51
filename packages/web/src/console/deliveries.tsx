import type { FailureView } from "@forkline/gateway/views";
import type { VNode } from "preact";
import { useAction, useData } from "../gateway/live.ts";
import { Empty, Page, Problem, Time } from "../parts/page.tsx";

export function Deliveries(): VNode {
  const { run, error } = useAction("failures");
  const row = ({ id, place, at, text, reason }: FailureView): VNode => (
    <li key={id}>
      <div>
        <p class="muted">
          To <b>{place}</b>, <Time at={at} />
        </p>
        <p>{text}</p>
        <p class="outcome failed">{reason}</p>
      </div>
      <button type="button" class="button" onClick={() => run(`failures/${id}/retry`)}>
        Retry
      </button>
    </li>
  );
  return (
    <Page
      loaded={useData<FailureView[]>("failures", "failures")}
      intro="Messages that the gateway has given up on, kept for 30 days. Mend the cause, then retry."
    >
      {(failures) => (
        <>
          <Problem text={error} />
          {failures.length > 0 ? (
            <ul class="card rows">{failures.map(row)}</ul>
          ) : (
            <Empty icon="check" title="Nothing has failed">
              Rate limits and outages are waited out, so only what an app keeps refusing ends up
              here.
            </Empty>
          )}
        </>
      )}
    </Page>
  );
}
