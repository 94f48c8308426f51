/** The changes that remove or blank the rows that are a person's own. */

import type { Change } from "../kernel/events.ts";
import { remove, take, update } from "../ports/changes.ts";
import { Conflict } from "../ports/store.ts";
import { type Conversation, stateOf } from "../records/conversations.ts";
import type { Input, Turn } from "../records/inputs.ts";
import type { Part } from "../records/messages.ts";
import { messageKey, personOfScope } from "../records/route.ts";
import type { Effect, Timer } from "../records/waiting.ts";
import { blankFields } from "./entries.ts";
import {
  allBut,
  allRows,
  expectUnused,
  fileIdsIn,
  type Reads,
  rewrite,
  unbind,
  uploadIdsOf,
} from "./rows.ts";
import { chatOf, type Traces } from "./traces.ts";
import { ERASED } from "./words.ts";

/** Who a person is, and their ping budget, which erasing must not refill. */
const KEPT_OF_PROFILE = ["id", "name", "identities", "formerIds", "pings"];
const KEPT_OF_LINK = ["id", "messageId", "placeKey", "at", "fromSelf"];

export const isTheirWork = (
  traces: Traces,
  work: Pick<Input, "conversationId" | "route"> & { senderId?: string },
): boolean => traces.isTheirInput(work) || traces.ownConversations.has(work.conversationId);

export const isTheirTurn = (traces: Traces, turn: Turn): boolean =>
  [turn, ...turn.inputs].some((work) => isTheirWork(traces, work));

/** For a conversation that loses its work: a job has then failed. */
export const endJob = (job: Conversation | undefined): Change[] =>
  job && stateOf(job) === "running" ? [update("conversations", job.id, { state: "failed" })] : [];

export function isTheirTimer(traces: Traces, { scope = "", data }: Timer): boolean {
  if (traces.isTheirId(personOfScope(scope))) return true;
  if ("forkId" in data) return traces.ownConversations.has(data.forkId);
  if ("to" in data && data.to === traces.person.label) return true;
  return "route" in data && traces.isTheirInput({ ...data, route: data.route });
}

/** Removes the turns that were stopped while no gateway ran them. Throws if new work has come. */
async function withoutWork({ store }: Reads, traces: Traces): Promise<Change[]> {
  const turns = (await store.find("turns", {})).filter((turn) => isTheirTurn(traces, turn));
  const waiting = (await store.find("queue", {})).filter((input) => isTheirWork(traces, input));
  if (waiting.length > 0 || turns.some(({ replaced }) => !replaced)) {
    throw new Conflict("The person has written again");
  }
  for (const { id } of turns) traces.ownItems.add(id);
  return turns.flatMap(({ id, conversationId }) => [
    ...take("turns", id),
    ...endJob(traces.conversations.get(conversationId)),
  ]);
}

/** The rows of the inbox stay, so that a message which is delivered again is still known as old. */
async function withoutEvents(ctx: Reads, traces: Traces): Promise<Change[]> {
  const changes: Change[] = [];
  const blank = { state: "done", event: undefined, sender: ERASED, conversationId: undefined };
  for (const id of traces.ownItems) {
    const item = await ctx.store.get("inbox", id);
    if (item) changes.push(...rewrite("inbox", item, { ...blank, outcome: "Erased." }));
  }
  const isTheirs = ({ waiterId = "", input }: Effect): boolean =>
    traces.ownItems.has(waiterId) ||
    ("thread" in input && traces.directChats.has(chatOf(messageKey(input.thread, ""))));
  for (const effect of (await ctx.store.find("effects", {})).filter(isTheirs)) {
    changes.push(remove("effects", effect.id));
    for (const id of effect.fileIds ?? []) traces.fileIds.add(id);
  }
  return changes;
}

/** `keptTurnId` is the question that asked for the erasing, whose message is still being edited. */
async function withoutMessages(ctx: Reads, traces: Traces, keptTurnId?: string): Promise<Change[]> {
  const { ownConversations, ownLinks } = traces;
  const changes: Change[] = [];
  const questionIds = new Set<string | undefined>();
  for await (const question of allRows(ctx, "questions")) {
    if (!isTheirWork(traces, question) && !traces.ownTurns.has(question.turnId)) continue;
    questionIds.add(question.id);
    changes.push(remove("questions", question.id), remove("timers", question.id));
  }
  const isTheirs = ({ route, turnId, source }: Part): boolean =>
    traces.isTheirInput({ route, senderId: source.senderId }) ||
    traces.ownTurns.has(turnId) ||
    questionIds.has(source.questionId) ||
    ownConversations.has(source.conversationId ?? "");
  const linkIds = new Set<string>();
  for await (const part of allRows(ctx, "parts")) {
    if (!isTheirs(part) || part.turnId === keptTurnId) continue;
    changes.push(remove("parts", part.id));
    if (part.file?.showAs === "voice") traces.fileIds.add(part.file.id);
    for (const id of [part.messageId ?? [], part.overflowIds ?? []].flat()) {
      linkIds.add(messageKey(part.route, id));
    }
  }
  for await (const link of allRows(ctx, "links")) {
    if (linkIds.has(link.id) || questionIds.has(link.questionId)) ownLinks.set(link.id, link);
  }
  // Elsewhere a link stays, blank, so that a later reply to the message brings nothing of it along.
  for (const link of ownLinks.values()) {
    const blank = { ...allBut(link, KEPT_OF_LINK), text: "", deleted: true } as const;
    for (const id of uploadIdsOf(link)) traces.fileIds.add(id);
    const isDirect = traces.directChats.has(chatOf(link.id));
    changes.push(isDirect ? remove("links", link.id) : update("links", link.id, blank));
  }
  return changes;
}

/** A place keeps its cursor, so that catching up does not read the erased messages again. */
async function withoutDetails(ctx: Reads, traces: Traces): Promise<Change[]> {
  const { store } = ctx;
  const { ids, identities } = traces.person;
  const changes: Change[] = [];
  for (const id of ids) {
    const profile = await store.get("profiles", id);
    if (profile) changes.push(...rewrite("profiles", profile, allBut(profile, KEPT_OF_PROFILE)));
  }
  for (const day of await store.find("usage", { personId: ids })) {
    changes.push(update("usage", day.id, { name: undefined }));
  }
  for (const place of await store.find("places", { chatKey: [...traces.directChats] })) {
    changes.push(update("places", place.id, { person: undefined }));
  }
  for (const { id, identity } of await store.find("codes", {})) {
    if (identities.includes(identity)) changes.push(remove("codes", id));
  }
  for await (const timer of allRows(ctx, "timers")) {
    if (isTheirTimer(traces, timer)) changes.push(remove("timers", timer.id));
  }
  for await (const pending of allRows(ctx, "updates")) {
    const isToThem = traces.ownConversations.has(pending.conversationId);
    if (!isToThem && !traces.isTheirUpdate(pending)) continue;
    changes.push(...take("updates", pending.id));
    for (const id of fileIdsIn(pending)) traces.fileIds.add(id);
  }
  return changes;
}

async function withoutHistory(ctx: Reads, traces: Traces): Promise<Change[]> {
  const changes: Change[] = [];
  for await (const entry of allRows(ctx, "entries")) {
    if (traces.ownConversations.has(entry.conversationId)) {
      changes.push(remove("entries", entry.id));
    } else if (traces.ownEntries.has(entry.id)) {
      changes.push(...rewrite("entries", entry, blankFields(traces, entry)));
    }
  }
  for (const conversation of traces.conversations.values()) {
    if (!traces.ownConversations.has(conversation.id)) continue;
    changes.push(...expectUnused(conversation), remove("conversations", conversation.id));
  }
  return changes.concat(await unbind(ctx, traces.ownConversations));
}

/** Adds to the traces the files and messages that only these rows name. */
export async function withoutOwnRows(
  ctx: Reads,
  traces: Traces,
  keptTurnId?: string,
): Promise<Change[]> {
  return [
    await withoutWork(ctx, traces),
    await withoutEvents(ctx, traces),
    await withoutMessages(ctx, traces, keptTurnId),
    await withoutDetails(ctx, traces),
    await withoutHistory(ctx, traces),
  ].flat();
}
