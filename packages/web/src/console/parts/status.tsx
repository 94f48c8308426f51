import type { ArrivalStatus, DeliveryResult, RunView } from "@forkline/gateway/views";
import type { VNode } from "preact";

export type Status = ArrivalStatus | RunView["status"] | DeliveryResult["status"];

/** Only what has arrived in its chat is green. */
const TAGS: Record<Status, [label: string, tone: "good" | "warning" | "bad" | ""]> = {
  waiting: ["Waiting", "warning"],
  working: ["Running", "warning"],
  "waiting-for-model": ["Waiting for a model", "bad"],
  sending: ["Sending", "warning"],
  retrying: ["Send keeps failing", "bad"],
  delivered: ["Answered", "good"],
  undelivered: ["Not delivered", "bad"],
  "nothing-sent": ["No message", ""],
  handled: ["Handled", ""],
  ignored: ["Ignored", ""],
  dismissed: ["Dismissed", ""],
  stopped: ["Stopped", ""],
  refused: ["Refused", "bad"],
  failed: ["Failed", "bad"],
  "not-run": ["Could not run", "bad"],
};

export const toneOf = (status: Status): string => TAGS[status][1];

/** `labels` has a page's own words for some statuses. */
export function StatusTag(props: {
  status: Status;
  labels?: Partial<Record<Status, string>>;
}): VNode {
  const { status, labels } = props;
  return <span class={`tag ${toneOf(status)}`}>{labels?.[status] ?? TAGS[status][0]}</span>;
}

export function Reason({ text }: { text: string | undefined }): VNode | null {
  return text ? <p class="outcome failed">{text}</p> : null;
}
