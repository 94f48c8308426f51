/** What the gateway has been doing, and what waits for a person. Each list is the newest few. */
import { pendingPairings } from "../access/pairing.ts";
import type { Core } from "../core.ts";
import type { StoreReader } from "../ports/store.ts";
import type { InboxItem, Timer } from "../records/work.ts";
import { oneLine } from "../support/words.ts";
import { own } from "../threading/mode.ts";
import { conversationView } from "./transcript.ts";
import type { ArrivalView, FailureView, JobsView, PairingView } from "./views.ts";

const NEWEST = { newestFirst: true, limit: 100 };
const EXCERPT = 200;

export async function jobsView({ store, config }: Core): Promise<JobsView> {
  const soonest = { by: "at", limit: NEWEST.limit } as const;
  const routines = (await store.find("timers", { kind: "routine" }, soonest)) as Timer<"routine">[];
  const asked = (await store.find("timers", { kind: "schedule" }, soonest)) as Timer<"schedule">[];
  const runs = await store.find("conversations", { kind: "background" }, { ...NEWEST, limit: 30 });
  const planned = [
    ...routines.flatMap(({ id, at, data: { name, cron } }) => {
      const routine = own(config().routines, name);
      return routine ? { id, at, name, cron, prompt: routine.prompt, to: routine.to } : [];
    }),
    ...asked.map(({ id, at, data: { prompt, cron, route } }) => {
      return { id, at, cron, prompt, to: `${route.channel}:${route.place.chatId}` };
    }),
  ];
  return {
    planned: planned
      .map((job) => ({ ...job, prompt: oneLine(job.prompt, EXCERPT) }))
      .sort((a, b) => a.at - b.at),
    runs: runs.map((run) => ({ ...conversationView(run), at: run.at })),
  };
}

export async function pairingViews(store: StoreReader, now: number): Promise<PairingView[]> {
  const codes = await pendingPairings(store, now);
  return codes.map(({ id, identity, name, expiresAt }) => ({
    code: id,
    identity,
    name,
    expiresAt,
  }));
}

export async function failureViews({ store }: Core): Promise<FailureView[]> {
  const parts = await store.find("parts", { state: "failed" }, NEWEST);
  return parts.map(({ id, placeKey, at, plain, failure = "" }) => ({
    id,
    at,
    place: placeKey,
    text: oneLine(plain, EXCERPT),
    reason: failure,
  }));
}

async function arrivalView({ store }: Core, item: InboxItem): Promise<ArrivalView> {
  const { id, at, chatKey, sender, outcome, conversationId } = item;
  const link = await store.get("links", id);
  const conversation = conversationId
    ? await store.get("conversations", conversationId)
    : undefined;
  return {
    id,
    at,
    sender,
    outcome,
    chat: chatKey,
    text: link && oneLine(link.text, EXCERPT),
    conversation: conversation && conversationView(conversation),
  };
}

/** Why each recent message went where it did. `before` is the id of one that was listed. */
export async function arrivalViews(
  core: Core,
  before?: string,
): Promise<{ arrivals: ArrivalView[]; more: boolean }> {
  const items = await core.store.find("inbox", {}, { ...NEWEST, limit: NEWEST.limit + 1, before });
  const page = items.slice(0, NEWEST.limit).map((item) => arrivalView(core, item));
  return { arrivals: await Promise.all(page), more: items.length > NEWEST.limit };
}
