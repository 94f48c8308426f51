import { EventEmitter, once } from "node:events";
import type { Change, CommitOptions, Store, Table, Tables } from "../ports/store.ts";

/**
 * The one way to write. Features only describe changes; the loops that act on rows hear of them
 * here, after the commit, so nothing acts on what was not stored.
 */
export class Journal {
  readonly #store: Store;
  readonly #events = new EventEmitter().setMaxListeners(0);

  constructor(store: Store) {
    this.#store = store;
  }

  async commit(changes: Change[], options?: CommitOptions): Promise<void> {
    if (changes.length === 0) return;
    await this.#store.commit(changes, options);
    for (const change of changes) {
      if (change.op !== "insert" && change.op !== "put" && change.op !== "update") continue;
      this.#events.emit(change.table, change.fields);
      this.#events.emit(`${change.table}:${change.id}`);
    }
  }

  /** Hears the fields that were written to any row of a table. Gives a function that stops that. */
  on<T extends Table>(table: T, listener: (fields: Partial<Tables[T]>) => void): () => void {
    this.#events.on(table, listener);
    return () => this.#events.off(table, listener);
  }

  /** Resolves when this row is next written. */
  async written(table: Table, id: string, signal: AbortSignal): Promise<void> {
    await once(this.#events, `${table}:${id}`, { signal });
  }
}
