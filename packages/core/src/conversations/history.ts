import { type Change, expect, insert, type StoreReader, update } from "../ports/store.ts";
import type { Conversation, Entry, EntryBody } from "../records/history.ts";
import { newId } from "../support/ids.ts";

/**
 * A conversation and its context, in memory. Each method changes the copy and gives the changes
 * that do the same to the store. If those are not committed, throw the copy away.
 */
export class History {
  conversation: Conversation;
  /** The path from what the latest compaction kept down to the head. */
  entries: Entry[];
  readonly #now: () => number;

  private constructor(conversation: Conversation, entries: Entry[], now: () => number) {
    this.conversation = conversation;
    this.entries = entries;
    this.#now = now;
  }

  static async of(
    { store, clock }: { store: StoreReader; clock: { now(): number } },
    conversation: Conversation,
  ): Promise<History> {
    const entries = conversation.head ? await store.path(conversation.head, "context") : [];
    return new History(conversation, entries, () => clock.now());
  }

  /** A conflict if someone else has moved the head. */
  append(turnId: string, body: EntryBody, id = newId()): Change[] {
    const { id: conversationId, head: parentId } = this.conversation;
    const depth = (this.entries.at(-1)?.depth ?? -1) + 1;
    const entry: Entry = { ...body, id, parentId, depth, conversationId, turnId, at: this.#now() };
    if (body.kind === "compaction") {
      this.entries = this.entries.filter((kept) => kept.depth >= body.keepDepth);
    }
    this.entries.push(entry);
    return [
      expect("conversations", conversationId, { head: parentId }),
      insert("entries", entry),
      this.set({ head: id, activeAt: entry.at }),
    ];
  }

  /** Marks the head as the end of a finished turn. */
  settle(): Change {
    return this.set({ settled: this.conversation.head });
  }

  set(fields: Partial<Conversation>): Change {
    this.conversation = { ...this.conversation, ...fields };
    return update("conversations", this.conversation.id, fields);
  }
}
