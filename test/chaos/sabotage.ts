import { remove } from "@forkline/core";
import { SqliteStore } from "@forkline/store";
import type { World } from "../support/world.ts";

/** Breaks recovery from outside: wipes every waiting message and unfinished turn, and counts them. */
export async function forgetWork({ dataDir }: World): Promise<number> {
  const store = new SqliteStore(dataDir);
  const changes = [];
  for (const table of ["queue", "turns"] as const) {
    changes.push(...(await store.find(table, {})).map(({ id }) => remove(table, id)));
  }
  await store.commit(changes);
  store.close();
  return changes.length;
}

/** Options for Node that turn a gateway's fencing off. */
export const NO_FENCE = ["--import", new URL("no-fence.mjs", import.meta.url).href];
