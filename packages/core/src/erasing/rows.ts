/** Reading, changing and removing rows of any table, for erasing and for retention. */

import { setImmediate } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import type { Context } from "../kernel/context.ts";
import type { Change } from "../kernel/events.ts";
import { expectCount, expectRow, remove, update } from "../ports/changes.ts";
import type { Table, Tables, Where } from "../ports/store.ts";
import type { Conversation } from "../records/conversations.ts";
import type { MessageLink } from "../records/messages.ts";

export type Reads = Pick<Context, "store">;

/** What a commit takes out of the store, and the files that go with it. */
export interface Removal {
  changes: Change[];
  fileIds: string[];
}

const PAGE = 500;

/**
 * The matching rows, newest first, from the one after `start`. Other work goes on between the pages.
 * A row may come twice.
 */
export async function* allRows<T extends Table>(
  { store }: Reads,
  table: T,
  where: Where<T> = {},
  start?: string,
): AsyncGenerator<Tables[T]> {
  for (let before = start; ; ) {
    const page = await store.find(table, where, { newestFirst: true, limit: PAGE, before });
    // If the row that ends a page has been removed meanwhile, the reading starts again.
    if (page.length === 0 && before && before !== start && !(await store.get(table, before))) {
      return yield* allRows({ store }, table, where, start);
    }
    yield* page;
    if (page.length < PAGE) return;
    before = page.at(-1)?.id;
    await setImmediate();
  }
}

/** The ids of all file blocks in a row, at any depth. */
export function fileIdsIn(value: unknown): string[] {
  if (typeof value !== "object" || value === null) return [];
  const own = "type" in value && value.type === "file" && "id" in value ? [String(value.id)] : [];
  return [...own, ...Object.values(value).flatMap(fileIdsIn)];
}

/** In a hosted chat: a message's files as they were sent, which no entry names. */
export const uploadIdsOf = ({ uploads = [] }: MessageLink): string[] =>
  uploads.flatMap(({ id }) => id ?? []);

/** Sets those of the fields that differ. The commit fails if one of them has changed meanwhile. */
export function rewrite<T extends Table>(table: T, row: Tables[T], fields: object): Change[] {
  const stored = new Map(Object.entries(row));
  const asStored = (value: unknown): unknown => JSON.parse(JSON.stringify(value ?? null));
  const changed = Object.entries(fields).filter(
    ([key, value]) => !isDeepStrictEqual(asStored(value), stored.get(key) ?? null),
  );
  if (changed.length === 0) return [];
  const before = Object.fromEntries(changed.map(([key]) => [key, stored.get(key)]));
  return [
    expectRow(table, row.id, before as Partial<Tables[T]>),
    update(table, row.id, Object.fromEntries(changed) as Partial<Tables[T]>),
  ];
}

/** Clears every field of a row but these, so that a field which a feature has added goes too. */
export const allBut = (row: object, kept: readonly string[]): Record<string, undefined> =>
  Object.fromEntries(
    Object.keys(row).flatMap((key) => (kept.includes(key) ? [] : [[key, undefined]])),
  );

/** Fails the commit if a conversation has been used since it was read. Put it after removing work. */
export const expectUnused = ({ id: conversationId, head }: Conversation): Change[] => [
  expectRow("conversations", conversationId, { head }),
  expectCount("queue", { conversationId }, 0),
  expectCount("turns", { conversationId }, 0),
];

/** A place whose home has gone starts a new conversation with its next message. */
export async function unbind(ctx: Reads, removedIds: ReadonlySet<string>): Promise<Change[]> {
  const changes: Change[] = [];
  for await (const binding of allRows(ctx, "bindings")) {
    const { id, home } = binding;
    const trail = binding.trail.filter((each) => !removedIds.has(each));
    changes.push(
      ...(removedIds.has(home)
        ? [expectRow("bindings", id, { home }), remove("bindings", id)]
        : rewrite("bindings", binding, { trail })),
    );
  }
  return changes;
}
