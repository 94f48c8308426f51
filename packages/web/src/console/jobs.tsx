import type { JobsView, PlannedView, RunView } from "@forkline/gateway/views";
import type { VNode } from "preact";
import { useData } from "../gateway/live.ts";
import { Empty } from "../parts/page.tsx";
import { readerPage } from "../route.ts";
import { ActionButton, AskingButton, Told, usePoster } from "./parts/actions.tsx";
import { List, Pager, usePaging } from "./parts/list.tsx";
import { counted, DateTime, Page, withQuery } from "./parts/page.tsx";
import { Reason, StatusTag } from "./parts/status.tsx";
import type { RowProps } from "./parts/steady-rows.ts";

const PLANNED_PAGE = 20;
const RUN_LABELS = { delivered: "Done", "nothing-sent": "Done, no message", stopped: "Cancelled" };

const pathOf = (id: string, action: string): string => `jobs/${encodeURIComponent(id)}/${action}`;

function Planned({ row, isGone, keep }: RowProps<PlannedView>): VNode {
  const { id, name, prompt, toName, cron, timezone, at, skipped, failure } = row;
  const { post, isBusy, outcome } = usePoster("jobs");
  const act = (action: string, told: string) => (): unknown => {
    keep();
    return post(pathOf(id, action), told);
  };
  const started = cron ? "Started. Its next time stays." : "Started now, instead of later.";
  return (
    <>
      <div class="what">
        <b>{name ?? "Reminder"}</b>
        <p>{prompt}</p>
        <p class="muted">
          <DateTime at={at} /> · to: {toName} ·{" "}
          {cron ? (
            <>
              <code>{cron}</code> in {timezone}
            </>
          ) : (
            "once"
          )}
        </p>
        {skipped && (
          <p class="outcome warning">
            Skipped {counted(skipped, "time")}, because the run before was still going.
          </p>
        )}
        <Reason text={failure && `Could not start, and is put off: ${failure}`} />
      </div>
      <div class="controls">
        <ActionButton disabled={isBusy || isGone} onPress={act("run", started)}>
          Run now
        </ActionButton>
        {name === undefined && (
          <AskingButton
            label="Cancel"
            disabled={isBusy || isGone}
            title="Cancel this reminder?"
            confirm="Cancel the reminder"
            onConfirm={act("cancel", "Cancelled.")}
          >
            <p>“{prompt}” will not run. The person who asked for it is not told.</p>
          </AskingButton>
        )}
      </div>
      <Told outcome={outcome} />
    </>
  );
}

function Run({ row: { id, title, status, problem, at, state } }: RowProps<RunView>): VNode {
  const { post, isBusy, outcome } = usePoster("jobs");
  return (
    <>
      <div class="what">
        <p class="title">
          {status === "not-run" ? <span>{title}</span> : <a href={readerPage(id)}>{title}</a>}
          <StatusTag status={status} labels={RUN_LABELS} />
        </p>
        <DateTime at={at} />
        <Reason text={problem} />
      </div>
      {state === "running" && (
        <div class="controls">
          <ActionButton disabled={isBusy} onPress={() => post(pathOf(id, "cancel"))}>
            Cancel
          </ActionButton>
        </div>
      )}
      <Told outcome={outcome} />
    </>
  );
}

export function Jobs(): VNode {
  const [planPaging, runPaging] = [usePaging<number>(), usePaging<string>()];
  const path = withQuery("jobs", {
    offset: planPaging.start,
    before: runPaging.start,
    limit: PLANNED_PAGE,
  });
  const loaded = useData<JobsView>(path, "jobs");
  return (
    <Page
      loaded={loaded}
      intro="Routines, reminders and webhooks run as background jobs. To end a routine, remove it from the config."
    >
      {({ planned, nextOffset, runs, moreRuns }) => (
        <>
          <List
            title="Coming up"
            rows={planned}
            keyOf={({ id }) => id}
            query={loaded.path}
            Row={Planned}
            controls={<Pager {...planPaging} next={nextOffset} labels={["Sooner", "Later"]} />}
            empty={
              <Empty icon="clock" title="Nothing is planned">
                Ask for a reminder, or add <code>routines</code> to the config.
              </Empty>
            }
          />
          <List
            title="Latest runs"
            rows={runs}
            keyOf={({ id }) => id}
            query={loaded.path}
            Row={Run}
            controls={
              <Pager
                {...runPaging}
                next={moreRuns ? runs.at(-1)?.id : undefined}
                labels={["Newer", "Older"]}
              />
            }
            empty={
              <Empty icon="list" title="No job has run yet">
                Type <code>/bg</code> and a task in a chat to start one.
              </Empty>
            }
          />
        </>
      )}
    </Page>
  );
}
