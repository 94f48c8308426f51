import { expectRow, insert, update } from "../ports/changes.ts";
import type { StoreChange, StoreReader } from "../ports/store.ts";
import type { Conversation } from "../records/conversations.ts";
import type { Entry, EntryBody } from "../records/entries.ts";
import { newId } from "../support/ids.ts";

/**
 * A working copy of a conversation and its context. Each method changes the copy and returns the
 * changes that do the same to the store. If their commit fails, load a new copy.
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

  static async load(
    { store, now }: { store: StoreReader; now(): number },
    conversation: Conversation,
  ): Promise<History> {
    const entries = conversation.head ? await store.path(conversation.head, "context") : [];
    return new History(conversation, entries, now);
  }

  /** Adds an entry. The commit fails with a `Conflict` if something else has moved the head. */
  append(turnId: string, body: EntryBody, id = newId()): StoreChange[] {
    const { id: conversationId, head: parentId } = this.conversation;
    const depth = (this.entries.at(-1)?.depth ?? -1) + 1;
    const entry: Entry = { ...body, id, parentId, depth, conversationId, turnId, at: this.#now() };
    if (body.kind === "compaction") {
      this.entries = this.entries.filter((kept) => kept.depth >= body.keepDepth);
    }
    this.entries.push(entry);
    return [
      expectRow("conversations", conversationId, { head: parentId }),
      insert("entries", entry),
      this.set({ head: id, activeAt: entry.at }),
    ];
  }

  /** Marks the head as the end of a finished turn. */
  settle(): StoreChange {
    return this.set({ settled: this.conversation.head });
  }

  set(fields: Partial<Conversation>): StoreChange {
    this.conversation = { ...this.conversation, ...fields } as Conversation;
    return update("conversations", this.conversation.id, fields);
  }
}
