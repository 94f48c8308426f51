import type { PairingView } from "@forkline/gateway/views";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { useAction, useData } from "../gateway/live.ts";
import { Empty, Page, Problem, Time } from "../parts/page.tsx";

export function Pairing(): VNode {
  const { run, error } = useAction("pairings");
  const [approved, setApproved] = useState<PairingView>();
  async function approve(request: PairingView): Promise<void> {
    setApproved((await run(`pairings/${request.code}/approve`)) ? request : undefined);
  }
  const row = (request: PairingView): VNode => (
    <li key={request.code}>
      <div>
        <b>{request.name}</b> <span class="muted">{request.identity}</span>
        <p class="muted">
          Code <code>{request.code}</code>, good until <Time at={request.expiresAt} />
        </p>
      </div>
      <button type="button" class="button primary" onClick={() => approve(request)}>
        Approve
      </button>
    </li>
  );
  return (
    <Page
      loaded={useData<PairingView[]>("pairings", "pairings")}
      intro="Strangers who wrote to the assistant. Anyone can choose any name, so ask the person for their code before you approve."
    >
      {(requests) => (
        <>
          <Problem text={error} />
          {approved && (
            <p class="success" role="status">
              {approved.name} can now write to the assistant. To undo it:{" "}
              <code>forkline pair revoke {approved.identity}</code>
            </p>
          )}
          {requests.length > 0 ? (
            <ul class="card rows">{requests.map(row)}</ul>
          ) : (
            <Empty icon="person" title="Nobody is waiting">
              A stranger who sends a direct message gets a code, and is listed here for an hour.
            </Empty>
          )}
        </>
      )}
    </Page>
  );
}
