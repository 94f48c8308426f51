import type { JobsView } from "@forkline/gateway/views";
import type { VNode } from "preact";
import { useData } from "../gateway/live.ts";
import { Empty, Page, Time } from "../parts/page.tsx";
import { readerPage } from "../route.ts";

const TONES: Record<string, string> = { done: "good", running: "warning", failed: "bad" };

function Planned({ id, name, prompt, to, cron, at, skipped }: JobsView["planned"][number]): VNode {
  return (
    <li key={id}>
      <div>
        <b>{name ?? "Reminder"}</b>
        <p>{prompt}</p>
        <p class="muted">
          To {to}, {cron ? <code>{cron}</code> : "once"}
          {skipped && `. Due times skipped while the run before was still going: ${skipped}`}
        </p>
      </div>
      <Time at={at} />
    </li>
  );
}

function Run({ id, title, state, at }: JobsView["runs"][number]): VNode {
  return (
    <li key={id}>
      <div>
        <a href={readerPage(id)}>{title}</a>
      </div>
      <Time at={at} />
      <span class={`tag ${TONES[state ?? ""] ?? ""}`}>{state}</span>
    </li>
  );
}

export function Jobs(): VNode {
  return (
    <Page
      loaded={useData<JobsView>("jobs", "jobs")}
      intro="Routines, reminders and webhooks run as background forks. A reply to a job's message resumes it."
    >
      {({ planned, runs }) => (
        <>
          {planned.length + runs.length === 0 && (
            <Empty icon="clock" title="No jobs yet">
              Ask for a reminder, type <code>/bg</code> and a task, or add <code>routines</code> to
              the config.
            </Empty>
          )}
          {planned.length > 0 && <h2>Coming up</h2>}
          {planned.length > 0 && <ul class="card rows">{planned.map(Planned)}</ul>}
          {runs.length > 0 && <h2>Latest runs</h2>}
          {runs.length > 0 && <ul class="card rows">{runs.map(Run)}</ul>}
        </>
      )}
    </Page>
  );
}
