/** A plugin's own storage: a row for each key, and its value as a file, so that listing reads no values. */
import { type PluginStorage, storageOn } from "@forkline/sdk";
import { put, putFile, remove, removeFile } from "../ports/changes.ts";
import type { Lease, Store, StoreChange } from "../ports/store.ts";
import { type AccountRef, accountKey } from "../records/route.ts";
import { digest } from "../support/ids.ts";
import type { Account, LiveAccount } from "./accounts.ts";

export function pluginStorage(store: Store, account: AccountRef, lease?: Lease): PluginStorage {
  const owner = accountKey(account);
  const idOf = (key: string): string => `storage-${digest(owner, key)}`;

  function changesFor(key: string, text: string | undefined): StoreChange[] {
    const id = idOf(key);
    if (text === undefined) return [removeFile(id), remove("storage", id)];
    const row = put("storage", { id, accountKey: owner, key });
    return [removeFile(id), putFile(id, Buffer.from(text)), row];
  }

  return storageOn({
    isDurable: true,
    async read(key) {
      const bytes = await store.readFile(idOf(key));
      return bytes && Buffer.from(bytes).toString();
    },
    write: (entries) =>
      store.commit(
        entries.flatMap(([key, text]) => changesFor(key, text)),
        { lease },
      ),
    keys: async () => (await store.find("storage", { accountKey: owner })).map(({ key }) => key),
  });
}

/** An account's `open`, with its storage filled in. */
export function withStorage(store: Store, account: Account): LiveAccount["open"] {
  const open = account.open?.bind(account);
  return open && ((lease) => open(pluginStorage(store, account, lease)));
}
