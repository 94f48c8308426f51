/**
 * Takes a message's words and files out of every row that holds them. Entries are changed in place,
 * and forks share their entries, so no reader has to know about deletion.
 */
import { setImmediate } from "node:timers/promises";
import { conversationById } from "../../conversations/create.ts";
import { ownLinkId } from "../../conversations/current-inputs.ts";
import type { Context } from "../../kernel/context.ts";
import type { Change } from "../../kernel/events.ts";
import { expectRow, put, removeFile, take, update } from "../../ports/changes.ts";
import { type Block, fileBlocks } from "../../records/content.ts";
import type { Entry, UserEntry } from "../../records/entries.ts";
import type { MessageLink } from "../../records/messages.ts";
import { type Address, chatKey } from "../../records/route.ts";
import { MINUTE } from "../../support/time.ts";
import { clearTitle, titledAfter, withoutTitles } from "./titles.ts";
import {
  format1Message,
  inputWithout,
  isOverheardLine,
  promptWithout,
  resultWithout,
} from "./traces.ts";

const PAGE = 500;
/** A link has the platform's time, and an entry this machine's. */
const CLOCK_DIFFERENCE = 10 * MINUTE;

const differs = (a: unknown, b: unknown): boolean => JSON.stringify(a) !== JSON.stringify(b);

function removeFiles(before: Block[], after: Block[]): Change[] {
  const keptIds = fileBlocks(after).map(({ id }) => id);
  return fileBlocks(before)
    .filter(({ id }) => !keptIds.includes(id))
    .flatMap((file) => [file, file.original ?? []].flat())
    .map(({ id }) => removeFile(id));
}

/** Entries from the newest back to a time. Other work goes on between the pages. */
async function* entriesSince(
  { store }: Context,
  kind: Entry["kind"][],
  since: number,
): AsyncGenerator<Entry> {
  for (let before: string | undefined; ; await setImmediate()) {
    const page = await store.find("entries", { kind }, { newestFirst: true, limit: PAGE, before });
    yield* page;
    const oldest = page[PAGE - 1];
    if (!oldest || oldest.at < since - CLOCK_DIFFERENCE) return;
    before = oldest.id;
  }
}

async function forgetInWork(ctx: Context, link: MessageLink): Promise<Change[]> {
  const { store } = ctx;
  const changes: Change[] = [];
  for (const input of await store.find("queue", {})) {
    if (input.kind !== "message") continue;
    const left = inputWithout(link, input);
    if (!differs(input, left)) continue;
    // A job's prompt stays in its queue, blank, so that the job comes to an end. A turn passes over
    // an input that names a deleted command.
    const commandLinkId = input.commandLinkId === link.id ? undefined : input.commandLinkId;
    const dropped = input.linkId === link.id;
    changes.push(
      expectRow("queue", input.id, { id: input.id }),
      ...(dropped
        ? take("queue", input.id)
        : [update("queue", input.id, { ...left, commandLinkId })]),
      ...removeFiles(input.files, left.files),
    );
    if (input.commandLinkId === link.id) {
      changes.push(...(await clearTitle(ctx, await conversationById(ctx, input.conversationId))));
    }
  }
  for (const turn of await store.find("turns", {})) {
    const inputs = turn.inputs.map((input) => inputWithout(link, input));
    if (!differs(turn.inputs, inputs)) continue;
    changes.push(
      expectRow("turns", turn.id, { inputs: turn.inputs }),
      update("turns", turn.id, { inputs }),
    );
  }
  return changes;
}

/** Whether an entry was written where the message could be known. */
async function sharesScope({ store }: Context, entry: Entry, scopes: string[]): Promise<boolean> {
  const { scope = "" } = (await store.get("conversations", entry.conversationId)) ?? {};
  return scopes.includes(scope);
}

/** The excerpts and titles that the gateway has copied from these entries into later ones. */
async function forgetCopies(
  ctx: Context,
  link: MessageLink,
  said: UserEntry[],
  changed: Map<string, Entry>,
): Promise<Change[]> {
  const source = await ctx.store.get("conversations", said[0]?.conversationId ?? "");
  if (!source) return [];
  const titled = await titledAfter(ctx, source.scope, said);
  for await (const stored of entriesSince(ctx, ["user", "result"], link.at)) {
    const entry = changed.get(stored.id) ?? stored;
    const text = entry.kind === "result" ? resultWithout(said, entry.text) : entry.text;
    if (text === entry.text && titled.length === 0) continue;
    const left = withoutTitles({ ...entry, text }, titled);
    if (differs(entry, left) && (await sharesScope(ctx, entry, [source.scope])))
      changed.set(entry.id, left);
  }
  return (await Promise.all(titled.map((conversation) => clearTitle(ctx, conversation)))).flat();
}

async function forgetInEntries(ctx: Context, at: Address, link: MessageLink): Promise<Change[]> {
  const own = await ctx.store.get("conversations", link.conversationId ?? "");
  const scopes = [own?.scope ?? [], `chat:${chatKey(at)}`, `chat:${link.placeKey}`].flat();
  const changes: Change[] = [];
  const changed = new Map<string, Entry>();
  const said: UserEntry[] = [];
  const { timezone } = ctx.config();
  for await (const entry of entriesSince(ctx, ["user"], link.at)) {
    if (entry.kind !== "user") continue;
    const left = promptWithout(link, entry, timezone);
    if (!differs(entry.blocks, left.blocks)) continue;
    // Without inputs a match is one of text alone, which counts only where the message was known.
    if (!entry.inputs && !(await sharesScope(ctx, entry, scopes))) continue;
    changed.set(entry.id, { ...entry, ...left });
    // Another deletion, or a rewind that moves the entry to a branch, may come between.
    changes.push(expectRow("entries", entry.id, entry), ...removeFiles(entry.blocks, left.blocks));
    const isOwn =
      entry.inputs?.some((input) => ownLinkId(input) === link.id) ??
      format1Message(link, entry, timezone);
    if (isOwn) said.push(entry);
  }
  changes.push(...(await forgetCopies(ctx, link, said, changed)));
  return [...changes, ...[...changed.values()].map((entry) => update("entries", entry.id, entry))];
}

async function forgetInPlace({ store }: Context, link: MessageLink): Promise<Change[]> {
  const place = await store.get("places", link.placeKey);
  if (!place?.overheard) return [];
  const overheard = place.overheard.filter((line) => !isOverheardLine(link, line));
  return [update("places", place.id, { overheard })];
}

/** The link stays, blank, so that a later reply to the message brings nothing of it along. */
export async function forgetMessage(
  ctx: Context,
  at: Address,
  link: MessageLink,
): Promise<Change[]> {
  const { id, messageId, placeKey, fromSelf, entryId } = link;
  const words = { text: "", textDigest: undefined, editedText: undefined, overheardAs: undefined };
  const files = {
    attachments: undefined,
    copy: undefined,
    uploads: undefined,
    readings: undefined,
  };
  return [
    expectRow("links", id, { entryId }),
    put("links", {
      id,
      messageId,
      placeKey,
      fromSelf,
      at: link.at,
      ...words,
      ...files,
      deleted: true,
    }),
    ...(link.uploads ?? []).flatMap((upload) => (upload.id ? removeFile(upload.id) : [])),
    ...(await forgetInWork(ctx, link)),
    ...(await forgetInEntries(ctx, at, link)),
    ...(await forgetInPlace(ctx, link)),
  ];
}
