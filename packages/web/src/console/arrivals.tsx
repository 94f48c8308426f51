import type { ArrivalView } from "@forkline/gateway/views";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { useData } from "../gateway/live.ts";
import { Empty, Page, Time } from "../parts/page.tsx";
import { readerPage } from "../route.ts";

function Arrival({ id, at, chat, sender, text, outcome, conversation }: ArrivalView): VNode {
  return (
    <li key={id}>
      <div>
        <p class="muted">
          <b>{sender}</b> in {chat}
        </p>
        {text && <p>{text}</p>}
        <p class={conversation ? "outcome answered" : "outcome"}>
          {outcome ?? "Waits to be handled."}{" "}
          {conversation && <a href={readerPage(conversation.id)}>{conversation.title}</a>}
        </p>
      </div>
      <Time at={at} />
    </li>
  );
}

export function Arrivals(): VNode {
  /** For each page after the first, the message that the page before it ended with. */
  const [trail, setTrail] = useState<string[]>([]);
  const path = `arrivals?before=${encodeURIComponent(trail.at(-1) ?? "")}`;
  return (
    <Page
      loaded={useData<{ arrivals: ArrivalView[]; more: boolean }>(path, "arrivals")}
      intro="Why each message of the last week went where it did, or was ignored. What strangers write is not kept."
    >
      {({ arrivals, more }) => (
        <>
          {arrivals.length > 0 ? (
            <ul class="card rows">{arrivals.map(Arrival)}</ul>
          ) : (
            <Empty icon="list" title="No message has arrived">
              If you have written and it is not listed, the app did not pass it on. Run{" "}
              <code>forkline doctor</code>.
            </Empty>
          )}
          <div class="choices">
            {trail.length > 0 && (
              <button type="button" class="button" onClick={() => setTrail(trail.slice(0, -1))}>
                Newer
              </button>
            )}
            {more && (
              <button
                type="button"
                class="button"
                onClick={() => setTrail([...trail, arrivals.at(-1)?.id ?? ""])}
              >
                Older
              </button>
            )}
          </div>
        </>
      )}
    </Page>
  );
}
