/** Ways to break recovery from outside, between a kill and the next start. */
import { remove } from "@forkline/core";
import { SqliteStore } from "@forkline/store";
import type { World } from "../support/world.ts";

/** Wipes every waiting message and unfinished turn. */
export async function forgetWork({ dataDir }: World): Promise<void> {
  const store = new SqliteStore(dataDir);
  for (const table of ["queue", "turns"] as const) {
    await store.commit((await store.find(table, {})).map(({ id }) => remove(table, id)));
  }
  store.close();
}
