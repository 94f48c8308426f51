/**
 * The encryption library keeps its keys in IndexedDB, which Node lacks. A `KeyStore` gives it a database
 * in memory, and copies each changed record into the plugin's storage, all in one write.
 */
import { randomUUID } from "node:crypto";
import type { Json, PluginStorage } from "@forkline/sdk";
import {
  type Database,
  IDBDatabase,
  type Index,
  indexedDB,
  type ObjectStore,
  resultOf,
} from "./indexed-db.ts";

/** The library's records have text keys and JSON values, and its object stores have no key paths. */
type Schema = {
  version: number;
  stores: Record<string, Index[]>;
};

/** For each open database, the object stores that may have changed since the last save. */
const touched = new Map<string, Set<string>>();
const { transaction } = IDBDatabase.prototype;
IDBDatabase.prototype.transaction = function (this: Database, ...args) {
  const started = transaction.apply(this, args);
  if (started.mode === "readwrite") {
    for (const name of started.objectStoreNames) touched.get(this.name)?.add(name);
  }
  return started;
};

export class KeyStore {
  /** The store's name for the library. It is new each time, so that no stale memory is opened. */
  readonly name = randomUUID();
  readonly #database = `${this.name}::matrix-sdk-crypto`;
  readonly #storage: PluginStorage;
  readonly #prefix: string;
  /** What the storage holds, as JSON text, by the key after the prefix: `schema` or `<store>/<key>`. */
  readonly #saved = new Map<string, string>();
  readonly #touched = new Set<string>();

  private constructor(storage: PluginStorage, prefix: string) {
    this.#storage = storage;
    this.#prefix = prefix;
  }

  static async load(storage: PluginStorage, prefix: string): Promise<KeyStore> {
    const store = new KeyStore(storage, prefix);
    for (const key of await storage.keys(prefix)) {
      store.#saved.set(key.slice(prefix.length), JSON.stringify(await storage.get(key)));
    }
    await store.#restore();
    touched.set(store.#database, store.#touched);
    return store;
  }

  /** Call while the library is idle, so that the copy is of one moment. */
  async save(): Promise<void> {
    const database = await resultOf(indexedDB.open(this.#database));
    const names = [...this.#touched];
    this.#touched.clear();
    try {
      const changes = await this.#changes(database, names);
      if (changes.length === 0) return;
      const values = changes.map(([key, text]) => [this.#prefix + key, text && JSON.parse(text)]);
      await this.#storage.setMany(Object.fromEntries(values));
      for (const [key, text] of changes) {
        if (text) this.#saved.set(key, text);
        else this.#saved.delete(key);
      }
    } catch (error) {
      for (const name of names) this.#touched.add(name);
      throw error;
    } finally {
      database.close();
    }
  }

  /** Frees the memory, once the library has closed the database. */
  close(): void {
    touched.delete(this.#database);
    indexedDB.deleteDatabase(this.#database);
  }

  async #restore(): Promise<void> {
    const schema: Schema | null = JSON.parse(this.#saved.get("schema") ?? "null");
    if (!schema) return;
    const request = indexedDB.open(this.#database, schema.version);
    request.onupgradeneeded = () => {
      for (const [name, indexes] of Object.entries(schema.stores)) {
        const store = request.result.createObjectStore(name);
        for (const { unique, ...index } of indexes)
          store.createIndex(index.name, index.keyPath, { unique });
        for (const [key, text] of this.#saved) {
          if (key.startsWith(`${name}/`))
            store.put(JSON.parse(text), JSON.parse(key.slice(name.length + 1)));
        }
      }
    };
    (await resultOf(request)).close();
  }

  /** The records that differ from the storage's. One without text has been deleted. */
  async #changes(database: Database, touchedNames: string[]): Promise<[string, string?][]> {
    const all = [...database.objectStoreNames];
    // A newer library changes the schema when it opens the database, and may rewrite any record.
    const isNewSchema = JSON.parse(this.#saved.get("schema") ?? "{}").version !== database.version;
    const names = isNewSchema ? all : touchedNames;
    if (names.length === 0) return [];
    const reading = database.transaction(names);
    const stores = names.map((name) => reading.objectStore(name));
    const now = new Map<string, Json>(isNewSchema ? [["schema", schemaOf(database, stores)]] : []);
    await Promise.all(
      stores.map(async (store) => {
        const [keys, values] = await Promise.all([
          resultOf(store.getAllKeys()),
          resultOf(store.getAll()),
        ]);
        for (const [index, key] of keys.entries())
          now.set(`${store.name}/${JSON.stringify(key)}`, values[index] ?? null);
      }),
    );
    const wasRead = (key: string): boolean =>
      isNewSchema || names.some((name) => key.startsWith(`${name}/`));
    const deleted = [...this.#saved.keys()].filter((key) => wasRead(key) && !now.has(key));
    const written = [...now].map(([key, value]): [string, string] => [key, JSON.stringify(value)]);
    return [
      ...deleted.map((key): [string] => [key]),
      ...written.filter(([key, text]) => this.#saved.get(key) !== text),
    ];
  }
}

function schemaOf({ version }: Database, stores: ObjectStore[]): Schema {
  const indexesOf = (store: ObjectStore): Index[] =>
    [...store.indexNames].map((name) => {
      const { keyPath, unique } = store.index(name);
      return { name, keyPath, unique };
    });
  return { version, stores: Object.fromEntries(stores.map((it) => [it.name, indexesOf(it)])) };
}
