/** The changes that take a person's words out of other people's rows, which otherwise stay. */
import { isRecord } from "@forkline/sdk";
import type { Change } from "../kernel/events.ts";
import { remove } from "../ports/changes.ts";
import type { Conversation } from "../records/conversations.ts";
import type { Entry } from "../records/entries.ts";
import type { MessageLink } from "../records/messages.ts";
import type { KnownPlace } from "../records/people.ts";
import { oneLine } from "../support/strings.ts";
import { MINUTE } from "../support/time.ts";
import { fieldsWithout, inputWithout, noteBorrowed, noteUpdate } from "./entries.ts";
import { allRows, fileIdsIn, type Reads, rewrite } from "./rows.ts";
import { chatOf, type Traces } from "./traces.ts";

const UNTITLED = "Untitled";
/** A message has the platform's time, and an entry this machine's. */
const CLOCK_DIFFERENCE = 10 * MINUTE;
/** The words of a title, without what a branch or an aside adds to them. */
const TITLE_WORDS = /^(?:Aside from )*(.*?)…?(?: \([^()]+\))?$/;

function mayHoldCopies(traces: Traces, entry: Entry): boolean {
  const since = traces.sharedSinceIn(entry.conversationId) ?? Infinity;
  return entry.at >= since - CLOCK_DIFFERENCE && !traces.ownEntries.has(entry.id);
}

const sharedConversations = (traces: Traces): Conversation[] =>
  [...traces.conversations.values()].filter(
    ({ id }) => !traces.ownConversations.has(id) && traces.sharedSinceIn(id) !== undefined,
  );

const wordsOf = ({ title = "" }: Conversation): string => TITLE_WORDS.exec(title)?.[1] ?? title;

/** A title is theirs if it names a conversation that they opened, or they gave it. */
function findTitles(traces: Traces): Set<string> {
  const titled = sharedConversations(traces).filter((each) => wordsOf(each) !== "");
  const theirs = titled.filter(
    (each) =>
      traces.opened.has(each.id) ||
      traces.titleSources.some((source) => source.includes(wordsOf(each))),
  );
  return new Set(theirs.map(wordsOf).filter((title) => title !== UNTITLED));
}

/** A note that the model made for a group in the person's turn is theirs. */
function noteGroupNotes(traces: Traces, entry: Entry): void {
  if (entry.kind !== "assistant" || traces.ownConversations.has(entry.conversationId)) return;
  for (const { name, input } of entry.calls) {
    const text = name === "notes" && isRecord(input) ? input.text : undefined;
    if (typeof text !== "string") continue;
    const note = oneLine(text, Infinity);
    traces.words.addWritten(note);
    traces.words.addCopy(note);
  }
}

function notesWithout({ words }: Traces, { notes }: KnownPlace): KnownPlace["notes"] {
  const isKept = (note: string): boolean => !words.isCopy(note) && words.without(note) === note;
  return (
    notes &&
    Object.fromEntries(Object.entries(notes).map(([id, list]) => [id, list.filter(isKept)]))
  );
}

/** Adds to the traces what only other people's rows tell: their quotes, and what they borrowed. */
export async function findCopies(ctx: Reads, traces: Traces): Promise<void> {
  for (const title of findTitles(traces)) traces.words.addWritten(title);
  for await (const pending of allRows(ctx, "updates")) {
    if (!traces.isTheirUpdate(pending)) continue;
    // A fork reads its parent's updates without taking them.
    noteUpdate(traces, pending);
    traces.share(traces.conversations.get(pending.conversationId)?.scope, pending.at);
  }
  for await (const input of allRows(ctx, "queue")) {
    if (input.kind === "message") noteBorrowed(traces, input);
  }
  for await (const entry of allRows(ctx, "entries")) {
    if (entry.kind === "user" && mayHoldCopies(traces, entry)) noteBorrowed(traces, entry);
    if (traces.ownEntries.has(entry.id)) noteGroupNotes(traces, entry);
  }
}

function conversationWithout(traces: Traces, titles: Set<string>, row: Conversation): object {
  const { words } = traces;
  const isOpener = traces.opened.has(row.id);
  // A title that is still being written is not stored over one that is set.
  const losesTitle = titles.has(wordsOf(row)) || (isOpener && !row.title && row.titleTried);
  const common = {
    ...(losesTitle ? { title: UNTITLED } : words.withoutIn({ title: row.title })),
    sharedSummary: undefined,
    compactAfter: undefined,
    reactions: words.withoutIn(row.reactions),
  };
  if (row.kind !== "background") return common;
  const told = isOpener ? { pinged: [], sentFiles: undefined } : {};
  return { ...common, job: { ...row.job, pinged: words.withoutIn(row.job.pinged), ...told } };
}

function linkWithout({ words, fileIds }: Traces, { text, copy, whole }: MessageLink): object {
  const left = words.without(text);
  const hasTheirFile = fileIdsIn(copy).some((id) => fileIds.has(id));
  const plain = copy && { content: { text: left }, replyToId: copy.replyToId };
  return {
    ...words.withoutIn({ whole }),
    ...((left !== text || hasTheirFile) && { text: left, copy: plain }),
  };
}

async function withoutCopiesInMessages(ctx: Reads, traces: Traces): Promise<Change[]> {
  const { words, ownLinks } = traces;
  const chats = new Set([...ownLinks.keys(), ...traces.sharedSince.keys()].map(chatOf));
  const changes: Change[] = [];
  for await (const link of allRows(ctx, "links")) {
    if (!link.fromSelf || ownLinks.has(link.id) || !chats.has(chatOf(link.id))) continue;
    changes.push(...rewrite("links", link, linkWithout(traces, link)));
  }
  for await (const part of allRows(ctx, "parts")) {
    if (part.state === "due" || !chats.has(chatOf(part.placeKey))) continue;
    const hasCopy =
      words.without(part.plain) !== part.plain || traces.fileIds.has(part.file?.id ?? "");
    // A running turn would send a part again that it no longer finds.
    if (hasCopy && !(await ctx.store.get("turns", part.turnId))) {
      changes.push(remove("parts", part.id));
    }
  }
  for await (const place of allRows(ctx, "places")) {
    const overheard = place.overheard?.filter((line) => !words.isCopy(line));
    const overheardFiles = place.overheardFiles?.filter((id) => !ownLinks.has(id));
    const notes = notesWithout(traces, place);
    changes.push(...rewrite("places", place, { overheard, overheardFiles, notes }));
  }
  return changes;
}

async function withoutCopiesInWork(ctx: Reads, traces: Traces): Promise<Change[]> {
  const { words } = traces;
  const isShared = (row: { conversationId: string }): boolean =>
    traces.sharedSinceIn(row.conversationId) !== undefined;
  const changes: Change[] = [];
  for await (const pending of allRows(ctx, "updates")) {
    if (!isShared(pending) || traces.isTheirUpdate(pending)) continue;
    const { text, fromTitle } = pending;
    changes.push(...rewrite("updates", pending, words.withoutIn({ text, fromTitle })));
  }
  for await (const question of allRows(ctx, "questions")) {
    if (!isShared(question) || traces.isTheirRoute(question.route)) continue;
    const { data, wording } = question;
    const left =
      "pivot" in data
        ? { ...data, pivot: data.pivot.map((input) => inputWithout(traces, input)) }
        : data;
    changes.push(
      ...rewrite("questions", question, { data: left, ...words.withoutIn({ wording }) }),
    );
  }
  for await (const input of allRows(ctx, "queue")) {
    if (input.kind !== "message" || !isShared(input) || traces.isTheirInput(input)) continue;
    changes.push(...rewrite("queue", input, inputWithout(traces, input)));
  }
  for await (const turn of allRows(ctx, "turns")) {
    if (!isShared(turn) || traces.ownTurns.has(turn.id)) continue;
    const inputs = turn.inputs.map((input) => inputWithout(traces, input));
    changes.push(...rewrite("turns", turn, { inputs }));
  }
  return changes;
}

export async function withoutCopies(ctx: Reads, traces: Traces): Promise<Change[]> {
  const changes: Change[] = [];
  for await (const entry of allRows(ctx, "entries")) {
    if (!mayHoldCopies(traces, entry)) continue;
    changes.push(...rewrite("entries", entry, fieldsWithout(traces, entry)));
  }
  const titles = findTitles(traces);
  for (const { id } of sharedConversations(traces)) {
    const row = await ctx.store.get("conversations", id);
    if (row)
      changes.push(...rewrite("conversations", row, conversationWithout(traces, titles, row)));
  }
  return changes.concat(
    await withoutCopiesInMessages(ctx, traces),
    await withoutCopiesInWork(ctx, traces),
  );
}
