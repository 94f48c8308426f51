/** Which of a platform's allowances a call counts against. */
import type { Limits, Pace } from "@forkline/sdk";
import type { Part } from "../records/messages.ts";
import { type Address, chatKey } from "../records/route.ts";
import type { Bucket } from "./pacer.ts";

type Paces = Limits["pace"];

export const isPreviewEdit = ({ preview, messageId }: Part): boolean =>
  Boolean(preview && messageId);

/** The same pace with half of its burst, so that the other half is left for calls that matter more. */
const leavingRoom = (pace: Pace | undefined): Pace | undefined =>
  pace && { ...pace, burst: Math.ceil(pace.burst / 2) };

function chatBucket(paces: Paces, at: Address): Bucket {
  return [chatKey(at), at.place.chatType === "direct" ? paces?.direct : paces?.group];
}

/**
 * The buckets for a part's next write. A pause that the platform asks for is put on the first one.
 * `hasOwnEditLimit` stays true when the config lifts the paces, since pauses on edits still come.
 */
export function bucketsForPart(paces: Paces, hasOwnEditLimit: boolean, part: Part): Bucket[] {
  const shared = (pace?: Pace): Pace | undefined =>
    isPreviewEdit(part) ? leavingRoom(pace) : pace;
  const isEdit = part.messageId && !part.removed && part.shownRevision !== part.revision;
  if (isEdit && hasOwnEditLimit) return [["edits", shared(paces?.edits)]];
  return [chatBucket(paces, part.route), ["account", shared(paces?.account)]];
}

/** Typing waits out a chat's pauses, but uses only the account's allowance: it posts nothing. */
export const bucketsForTyping = (paces: Paces, at: Address): Bucket[] => [
  [chatKey(at)],
  ["account", leavingRoom(paces?.account)],
];
