import type { Entry } from "@forkline/core";
import { LRUCache } from "lru-cache";
import type { Statements } from "./statements.ts";

/** The cache holds this much JSON, which is about five contexts of 100,000 tokens. */
const CACHED_CHARACTERS = 8_000_000;

/**
 * Reads the path from an entry up to its root. Each turn reads the context of the turn before it
 * again, and a long one is slow to parse, so the entries of recent contexts are kept.
 */
export class Paths {
  readonly #sql: Statements;
  readonly #recent = new LRUCache<string, Entry>({ maxSize: CACHED_CHARACTERS });
  /** SQLite changes this number when another connection has written. */
  #dataVersion: unknown;

  constructor(sql: Statements) {
    this.#sql = sql;
  }

  read(head: string, extent: "whole" | "context"): Entry[] {
    return this.#sql.snapshot(() => {
      const dataVersion = this.#sql.get("PRAGMA data_version").get();
      if (dataVersion !== this.#dataVersion) this.forget();
      this.#dataVersion = dataVersion;

      const entries: Entry[] = [];
      let floor = extent === "whole" ? 0 : undefined;
      for (let id: string | undefined = head; id !== undefined; ) {
        const entry: Entry | undefined = this.#recent.get(id) ?? this.#load(id, extent);
        if (!entry) break;
        entries.push(entry);
        if (entry.kind === "compaction") floor ??= entry.keepDepth;
        id = entry.depth > (floor ?? 0) ? entry.parentId : undefined;
      }
      return entries.reverse();
    });
  }

  /** Call when a stored entry is changed or removed. */
  forget(): void {
    this.#recent.clear();
  }

  #load(id: string, extent: "whole" | "context"): Entry | undefined {
    const data = this.#sql.get("SELECT data FROM entries WHERE id = ?").get(id);
    if (typeof data !== "string") return undefined;
    const entry = JSON.parse(data);
    if (extent === "context") this.#recent.set(id, entry, { size: data.length });
    return entry;
  }
}
