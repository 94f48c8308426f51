/** Finds what belongs to a person: in their own conversations, and in those that they share. */

import { OVERHEARD_HEADING, overheardWords } from "../conversations/overheard.ts";
import { speakerOfEntry } from "../conversations/speaker.ts";
import { type Conversation, isMain } from "../records/conversations.ts";
import type { Entry, UserEntry } from "../records/entries.ts";
import type { MessageInput } from "../records/inputs.ts";
import type { MessageLink } from "../records/messages.ts";
import { chatKey, type PersonAt, personOfScope } from "../records/route.ts";
import type { ErasedPerson } from "./person.ts";
import { allRows, fileIdsIn, type Reads } from "./rows.ts";
import { Words } from "./words.ts";

export class Traces {
  readonly person: ErasedPerson;
  readonly conversations = new Map<string, Conversation>();
  /** The ids of the conversations that go whole: their direct chats', and their workers'. */
  readonly ownConversations = new Set<string>();
  readonly ownEntries = new Set<string>();
  /** The turns that answered them in a shared conversation. */
  readonly ownTurns = new Set<string>();
  readonly ownLinks = new Map<string, MessageLink>();
  /** The ids of their events in the inbox. */
  readonly ownItems = new Set<string>();
  readonly fileIds = new Set<string>();
  /** The keys of their direct chats. */
  readonly directChats = new Set<string>();
  /** For each scope that they share with others, when they first said something there. */
  readonly sharedSince = new Map<string, number>();
  /** The shared conversations in which they had a turn, and those whose first turn was theirs. */
  readonly spokenIn = new Set<string>();
  readonly opened = new Set<string>();
  /** Their display names, which are all that rows of format 1 say of an author. */
  readonly names = new Set<string>();
  readonly words = new Words();
  /** Their commands, and the calls of their turns: where a title that they gave came from. */
  readonly titleSources: string[] = [];

  constructor(person: ErasedPerson) {
    this.person = person;
  }

  isTheirId(id: string | undefined): boolean {
    return id !== undefined && this.person.ids.includes(id);
  }

  isTheirRoute({ person }: PersonAt): boolean {
    return this.isTheirId(person.id);
  }

  isTheirInput({ route, senderId }: Pick<MessageInput, "route" | "senderId">): boolean {
    return this.isTheirRoute(route) || this.isTheirId(senderId);
  }

  /** A worker's conversation counts as part of the one that called it. */
  callerOf(conversationId: string): Conversation | undefined {
    const conversation = this.conversations.get(conversationId);
    return conversation?.kind === "worker"
      ? this.conversations.get(conversation.origin?.conversationId ?? "")
      : conversation;
  }

  /** When they first said something that this conversation may have copied. */
  sharedSinceIn(conversationId: string | undefined): number | undefined {
    return this.sharedSince.get(this.callerOf(conversationId ?? "")?.scope ?? "");
  }

  /** Whether an update was sent by them, or sums up a job or fork in which they had a turn. */
  isTheirUpdate({ fromId, senderId }: { fromId: string; senderId?: string }): boolean {
    const source = this.conversations.get(fromId);
    const isReport = source !== undefined && !isMain(source) && this.spokenIn.has(fromId);
    return isReport || this.isTheirId(senderId) || this.ownConversations.has(fromId);
  }

  share(scope: string | undefined, at: number): void {
    if (scope === undefined || this.isTheirId(personOfScope(scope))) return;
    this.sharedSince.set(scope, Math.min(at, this.sharedSince.get(scope) ?? at));
  }
}

/** The key of the chat that a link, a place or a group's scope is in. */
export const chatOf = (key: string): string =>
  key
    .replace(/^(#[^#]*#)?chat:/, "")
    .split(/[/#]/, 3)
    .join("/");

async function findNamesAndChats(ctx: Reads, traces: Traces): Promise<void> {
  const { ids, identities } = traces.person;
  for (const id of ids) {
    const latest = (await ctx.store.get("profiles", id))?.latestDirect;
    if (latest) traces.names.add(latest.person.name);
  }
  for await (const place of allRows(ctx, "places")) {
    if (!place.person || !traces.isTheirId(place.person.id)) continue;
    traces.directChats.add(place.chatKey);
    traces.names.add(place.person.name);
  }
  for await (const { id, sender } of allRows(ctx, "inbox")) {
    const ending = identities.map((each) => ` (${each})`).find((each) => sender.endsWith(each));
    if (!ending) continue;
    traces.ownItems.add(id);
    traces.names.add(sender.slice(0, -ending.length));
  }
}

async function findConversations(ctx: Reads, traces: Traces): Promise<void> {
  for await (const row of allRows(ctx, "conversations")) traces.conversations.set(row.id, row);
  for (const row of traces.conversations.values()) {
    const scope = traces.callerOf(row.id)?.scope ?? "";
    if (traces.isTheirId(personOfScope(scope))) traces.ownConversations.add(row.id);
    if (row.kind !== "background" || !traces.isTheirId(row.job.from?.id)) continue;
    traces.opened.add(row.id);
    traces.share(scope, row.at);
  }
}

const hasTheirName = ({ names, person }: Traces, name: string): boolean =>
  names.has(name) || name.toLowerCase() === person.label.toLowerCase();

function isTheirPrompt(traces: Traces, entry: UserEntry): boolean {
  if (entry.inputs) return entry.inputs.some((input) => traces.isTheirInput(input));
  const { kind, scope = "" } = traces.conversations.get(entry.conversationId) ?? {};
  const isGroup = kind !== "worker" && personOfScope(scope) === undefined;
  return isGroup && hasTheirName(traces, entry.speaker);
}

/** Adds the turns that they started in shared conversations. Returns the lines overheard in format 1. */
async function findTurns(ctx: Reads, traces: Traces): Promise<string[]> {
  const overheard: string[] = [];
  const openers = new Map<string, boolean>();
  for await (const entry of allRows(ctx, "entries")) {
    if (entry.kind !== "user" || traces.ownConversations.has(entry.conversationId)) continue;
    const isTheirs = isTheirPrompt(traces, entry);
    const { scope } = traces.conversations.get(entry.conversationId) ?? {};
    // The oldest entry is read last.
    openers.set(entry.conversationId, isTheirs);
    for (const block of entry.inputs ? [] : entry.blocks) {
      if (block.type !== "text" || !block.text.startsWith(`[${OVERHEARD_HEADING}`)) continue;
      overheard.push(...block.text.slice(0, -1).split("\n").slice(1));
    }
    for (const taken of entry.takenUpdates ?? []) {
      if (traces.isTheirId(taken.senderId)) traces.share(scope, taken.at);
    }
    if (!isTheirs) continue;
    traces.ownTurns.add(entry.turnId);
    traces.spokenIn.add(entry.conversationId);
    traces.share(scope, entry.at);
    traces.words.addWritten(entry.text);
    if (!entry.inputs?.some(({ senderId }) => senderId)) traces.names.add(speakerOfEntry(entry));
  }
  for (const [id, isTheirs] of openers) if (isTheirs) traces.opened.add(id);
  return overheard;
}

/** A file is theirs if their entry was the first to hold it. */
async function findEntriesAndFiles(ctx: Reads, traces: Traces): Promise<void> {
  const isFileTheirs = new Map<string, boolean>();
  const isOwn = ({ conversationId, turnId }: Entry): boolean =>
    traces.ownConversations.has(conversationId) || traces.ownTurns.has(turnId);
  for await (const entry of allRows(ctx, "entries")) {
    const { id, conversationId, turnId } = entry;
    for (const fileId of fileIdsIn(entry)) isFileTheirs.set(fileId, isOwn(entry));
    if (!isOwn(entry)) continue;
    traces.ownEntries.add(id);
    if (!traces.ownTurns.has(turnId)) continue;
    if (entry.kind === "assistant") traces.titleSources.push(JSON.stringify(entry.calls));
    if (traces.conversations.get(conversationId)?.kind === "worker") {
      traces.ownConversations.add(conversationId);
    }
  }
  for (const [fileId, isTheirs] of isFileTheirs) if (isTheirs) traces.fileIds.add(fileId);
}

function isTheirLink(traces: Traces, link: MessageLink, overheardTexts: Set<string>): boolean {
  const { id, personId, conversationId = "", entryId = "" } = link;
  if (personId) return traces.isTheirId(personId);
  if (traces.isTheirId(link.senderId) || traces.ownEntries.has(entryId)) return true;
  if (traces.ownConversations.has(conversationId)) return true;
  const isOfJob = link.fromSelf && traces.conversations.get(conversationId)?.kind === "background";
  if (isOfJob && traces.opened.has(conversationId)) return true;
  // A direct chat may have been someone else's before.
  if (traces.directChats.has(chatOf(id))) return !traces.conversations.has(conversationId);
  if (link.fromSelf || entryId) return false;
  return traces.ownItems.has(id) || overheardTexts.has(overheardWords(link.text));
}

async function findLinks(ctx: Reads, traces: Traces, overheard: string[]): Promise<void> {
  const { words } = traces;
  for await (const place of allRows(ctx, "places")) overheard.push(...(place.overheard ?? []));
  const named = overheard.filter((line) => hasTheirName(traces, line.split(": ", 1)[0] ?? ""));
  const unclaimed = new Set(named);
  const texts = new Set(named.map((line) => line.slice(line.indexOf(": ") + 2)));
  const firstSaid = new Map<string, number>();
  for await (const link of allRows(ctx, "links")) {
    for (const line of link.overheardAs ?? []) unclaimed.delete(line);
    if (!isTheirLink(traces, link, texts)) continue;
    traces.ownLinks.set(link.id, link);
    const chat = chatOf(link.id);
    const isRelayed = traces.isTheirId(link.senderId);
    if (traces.directChats.has(chat) || (link.fromSelf && !isRelayed)) continue;
    if (traces.ownConversations.has(link.conversationId ?? "")) continue;
    firstSaid.set(chat, link.at);
    const fileNames = link.attachments?.map(({ name }) => name) ?? [];
    for (const text of [link.text, link.editedText, ...fileNames]) words.addWritten(text);
    for (const line of link.overheardAs ?? []) words.addCopy(line);
    if (link.text) words.addCopy(link.text.replace(/^/gm, "> "));
    if (!link.entryId) traces.titleSources.push(link.text);
  }
  for (const line of unclaimed) words.addCopy(line);

  for (const move of await ctx.store.find("moves", {})) {
    const at = firstSaid.get(move.id);
    if (at !== undefined) firstSaid.set(chatKey({ ...move, place: { chatId: move.to } }), at);
  }
  for (const { scope } of traces.conversations.values()) {
    const at = firstSaid.get(chatOf(scope));
    if (at !== undefined) traces.share(scope, at);
  }
}

export async function findTraces(ctx: Reads, person: ErasedPerson): Promise<Traces> {
  const traces = new Traces(person);
  await findNamesAndChats(ctx, traces);
  await findConversations(ctx, traces);
  const overheard = await findTurns(ctx, traces);
  await findEntriesAndFiles(ctx, traces);
  await findLinks(ctx, traces, overheard);
  return traces;
}
