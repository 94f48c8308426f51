/** Why each message of the last week went where it did. */
import {
  type AnswerPlan,
  allRows,
  type Context,
  configuredName,
  type InboxItem,
  isRemoved,
  oneLine,
  settingsOf,
} from "@forkline/core";
import { statusOf, unfinishedMessages } from "./arrival-status.ts";
import { EXCERPT, matches } from "./lists.ts";
import { nameOfPlace } from "./names.ts";
import type { ArrivalsView, ArrivalView } from "./page-views.ts";
import { conversationView } from "./transcript.ts";

const PAGE = 100;
/** One request looks through this many rows, and then offers to go on. */
const MOST_READ = 20_000;

export interface ArrivalFilter {
  /** The id of a message that was listed. */
  before?: string;
  account?: string;
  statuses?: string[];
  /** Each word must be in the text, or in something that the row shows. */
  search?: string;
}

function whereAnswered(ctx: Context, item: InboxItem, plan: AnswerPlan): string {
  const { place = plan.place } = item.result ?? {};
  const asked = item.place;
  if (place.threadId !== asked?.threadId) {
    return asked?.threadId ? "in another thread" : "in a new thread";
  }
  const isQuoted = plan.mode !== "off" && ctx.accounts.get(item.accountKey)?.can.quotes;
  const where = place.threadId
    ? "the same thread"
    : `the ${place.chatType === "direct" ? "chat" : place.chatType}`;
  return `in ${where}${isQuoted ? ", as a reply" : ""}`;
}

function answerOf(ctx: Context, item: InboxItem): ArrivalView["answer"] {
  if (!item.plan) return undefined;
  const { mode, modeSource, assistant: id, assistantSource } = item.plan;
  const { name } = settingsOf(ctx.config(), id);
  const assistant =
    id === undefined ? name : `${isRemoved(ctx.config(), id) ? "Removed" : name} (${id})`;
  const where = whereAnswered(ctx, item, item.plan);
  const { model, fallbackFor } = item.result ?? {};
  return { where, mode, modeSource, assistant, assistantSource, model, fallbackFor };
}

/** All but the status. The text is whole, so that it can be searched. */
async function describe(ctx: Context, item: InboxItem): Promise<Omit<ArrivalView, "status">> {
  const { store } = ctx;
  const { id, at, chatKey, sender, outcome, conversationId } = item;
  const [, displayName = sender, identity] = /^(.*) \(([^\s:]+:.*)\)$/.exec(sender) ?? [];
  const listedAs = identity && configuredName(ctx.config(), identity);
  const isSameName = listedAs?.toLowerCase() === displayName.toLowerCase();
  const senderName =
    listedAs && !isSameName ? `${displayName} (${listedAs})` : displayName || sender;
  const place = item.place ?? (await store.get("places", chatKey))?.address.place;
  const conversation = conversationId
    ? await store.get("conversations", conversationId)
    : undefined;
  return {
    id,
    at,
    chat: chatKey,
    placeName: place ? await nameOfPlace(ctx, { ...item, place }, identity && senderName) : chatKey,
    sender,
    senderName,
    identity,
    text: (await store.get("links", id))?.text,
    outcome,
    conversation: conversation && conversationView(conversation),
    answer: answerOf(ctx, item),
  };
}

const searchableIn = (view: ArrivalView): (string | undefined)[] => [
  ...[
    view.text,
    view.sender,
    view.senderName,
    view.chat,
    view.placeName,
    view.outcome,
    view.problem,
  ],
  view.conversation?.title,
  ...Object.values(view.answer ?? {}),
];

export async function arrivalViews(
  ctx: Context,
  { before, account, statuses, search = "" }: ArrivalFilter,
): Promise<ArrivalsView> {
  const unfinished = await unfinishedMessages(ctx);
  const where = account === undefined ? {} : { accountKey: account };
  const arrivals: ArrivalView[] = [];
  let read = 0;
  for await (const item of allRows(ctx, "inbox", where, before)) {
    const status = await statusOf(ctx, item, unfinished);
    const view = (!statuses || statuses.includes(status.status)) && {
      ...(await describe(ctx, item)),
      ...status,
    };
    if (view && matches(search, searchableIn(view))) {
      if (arrivals.length === PAGE) return { arrivals, more: true, next: arrivals.at(-1)?.id };
      arrivals.push({ ...view, text: view.text && oneLine(view.text, EXCERPT) });
    }
    if (++read === MOST_READ) return { arrivals, more: true, next: item.id };
  }
  return { arrivals, more: false };
}
