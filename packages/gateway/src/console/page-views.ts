/** What the console's pages are shown. All of it is plain JSON. */
import type { AccountHealth, GatewayView, PlannedJob, Right, Usage } from "@forkline/core";
import type { ChatType, ReplyToMode, Threading } from "@forkline/sdk";
import type { ConversationView } from "./views.ts";

/** Something that is wrong now, and the page that has more about it. */
export interface ProblemView {
  page: "accounts" | "jobs" | "deliveries";
  /** A warning loses nothing while it lasts. */
  severity: "error" | "warning";
  title: string;
  details: string[];
}

export interface ModelView {
  name: string;
  role: "default" | "fallback" | "assistant";
  /** Why the model is failing, and since when. */
  reason?: string;
  since?: number;
  isAnswering: boolean;
}

export interface HealthView {
  problems: ProblemView[];
  models: ModelView[];
  /** Only where several gateways can share the database. */
  gateways?: GatewayView[];
  /** How many things on each page wait for the operator. */
  counts: Record<ProblemView["page"] | "people", number>;
}

export interface ModeView {
  replyToMode: ReplyToMode;
  /** The key that set it. */
  source: string;
}

export interface AccountView {
  key: string;
  health: AccountHealth;
  style: Threading["style"];
  modes: (ModeView & { chatType: ChatType })[];
  /** Chats with a mode of their own, from the config or from `/threading`. */
  chats: (ModeView & { chatId: string })[];
  samples: { mode: ReplyToMode; parts: { part: string; isReply: boolean }[] }[];
}

/** Names one key that holds a reply mode. With no `accountId`, it is a key of the whole channel. */
export interface ModeKey {
  channel: string;
  accountId?: string;
  chatType?: ChatType;
  chatId?: string;
}

export interface ModeRow extends ModeView {
  at: ModeKey;
  /** The key's path in the config. */
  key: string;
  /** What the file says for this very key. */
  written?: ReplyToMode;
  chatName?: string;
  /** The chat's key, where `/threading` has chosen the mode. */
  chosenIn?: string;
}

/** A channel's keys, or an account's. A channel with one account has one section. */
export interface ModeSection {
  title: string;
  at: ModeKey;
  /** For all chats, then for each chat type. */
  general: ModeRow[];
  chats: ModeRow[];
  /** The latest chats that have no mode of their own. */
  otherChats: { chatId: string; chatName: string }[];
}

export interface ModesView {
  /** Stands for the file that is shown. A change must name it. */
  version: string;
  /** Why no mode can be set now. */
  locked?: string;
  sections: ModeSection[];
}

/** What has become of a turn's messages. `retrying`: they keep failing, and are still being tried. */
export interface DeliveryState {
  status: "delivered" | "nothing-sent" | "sending" | "retrying" | "undelivered";
  problem?: string;
}

export interface PlannedView extends Omit<PlannedJob, "recipient"> {
  toName: string;
}

export interface RunView extends ConversationView {
  at: number;
  status:
    | DeliveryState["status"]
    | "working"
    | "waiting-for-model"
    | "failed"
    | "stopped"
    | "not-run";
  problem?: string;
}

export interface JobsView {
  planned: PlannedView[];
  /** Where the next page of planned jobs starts. */
  nextOffset?: number;
  runs: RunView[];
  moreRuns: boolean;
}

export interface PairingView {
  code: string;
  identity: string;
  name: string;
  expiresAt: number;
}

export interface PersonView {
  id: string;
  /** What the routes that erase take: the name under `people`, or else the id. */
  label: string;
  name: string;
  owner: boolean;
  /** Empty for someone who has written, and is not let in by name today. */
  rights: Right[];
}

export interface PeopleView {
  people: PersonView[];
  /** How many match the search. */
  total: number;
  nextOffset?: number;
  /** The keys that let in or keep out more than one person. */
  rules: { text: string; key: string; isOpen?: true }[];
}

/** What erasing a person would remove. */
export interface StoredView {
  summary: string;
  identities: string[];
}

export interface ErasedView {
  summary: string;
  /** Files that the model's provider did not delete. */
  copiesLeft: number;
}

/** One failed part. */
export interface FailureView {
  id: string;
  place: string;
  at: number;
  text: string;
  reason: string;
}

/** The failed parts of one answer. `id` is the first of them. */
export interface DeliveryView extends FailureView {
  /** The id of the answer's first part, which stays the same through retries. */
  key: string;
  placeName: string;
  failedParts: number;
  allParts: number;
  /** Why a retry would be refused. */
  blocked?: string;
}

export interface DeliveriesView {
  failed: DeliveryView[];
  /** The `before` of the next page. */
  next?: string;
  /** How many parts have failed, on all pages. */
  total: number;
  /** The oldest parts that keep failing, and are still being tried. */
  retrying: (FailureView & { placeName: string })[];
}

/** What has become of an answer that was among the failed ones. */
export interface DeliveryResult extends Omit<DeliveryState, "status"> {
  status: DeliveryState["status"] | "dismissed";
}

export interface UsageView {
  /** The zone whose days these are. */
  timezone: string;
  /** Every day of the period, today last. */
  days: (Usage & { day: string })[];
  /** The heaviest first. `personId` is the name under `people`, where they have one. */
  people: (Usage & { personId: string; name: string })[];
}

export type ArrivalStatus =
  | DeliveryState["status"]
  | "waiting"
  | "working"
  | "handled"
  | "ignored"
  | "refused"
  | "stopped"
  | "failed";

export interface ArrivalView {
  id: string;
  at: number;
  /** The chat's key. */
  chat: string;
  placeName: string;
  /** The sender's display name and identity. */
  sender: string;
  senderName: string;
  identity?: string;
  /** Left out where none is kept, as for a stranger. */
  text?: string;
  /** Left out until it is handled. */
  outcome?: string;
  conversation?: ConversationView;
  status: ArrivalStatus;
  problem?: string;
  answer?: {
    /** Such as "a thread under the message". */
    where: string;
    mode: ReplyToMode;
    modeSource: string;
    assistant: string;
    assistantSource?: string;
    model?: string;
    /** The model in whose place a fallback answered. */
    fallbackFor?: string;
  };
}

export interface ArrivalsView {
  arrivals: ArrivalView[];
  more: boolean;
  /** The `before` of the next page. */
  next?: string;
}
