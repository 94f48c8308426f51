import type { Json } from "./messages.ts";

/**
 * One account's own keys and values, in the gateway's database. A write is on disk once its promise
 * resolves. Another gateway on that database may take the account over, so read a cursor at the
 * start of each `listen`, and not in `open`.
 */
export interface PluginStorage {
  /** False under `forkline doctor` and `forkline init`, where storage starts empty and is not kept. */
  readonly isDurable: boolean;
  /** Returns a copy of the value, or undefined if the key has none. */
  get<Value = Json>(key: string): Promise<Value | undefined>;
  /** A value may have several megabytes. */
  set(key: string, value: Json): Promise<void>;
  delete(key: string): Promise<void>;
  /** Sets all of these keys, or none. `undefined` deletes a key. */
  setMany(values: Record<string, Json | undefined>): Promise<void>;
  /** The keys that start with `prefix`, sorted. */
  keys(prefix?: string): Promise<string[]>;
}

/** Where a host keeps the values of a `PluginStorage`, as JSON text. */
export interface StorageBackend {
  isDurable: boolean;
  read(key: string): Promise<string | undefined>;
  /** Applies all entries or none. An entry without text deletes its key. */
  write(entries: [key: string, text: string | undefined][]): Promise<void>;
  keys(): Promise<string[]>;
}

function checked(key: string): string {
  if (typeof key === "string") return key;
  throw new TypeError(`A storage key must be a string, and this is of type ${typeof key}.`);
}

/** `JSON.stringify` would turn these into `{}` or a list of numbered keys, and so lose data. */
function refuseLossy(this: Record<string, unknown>, name: string, value: unknown): unknown {
  const given = this[name];
  const isBytes = ArrayBuffer.isView(given) || given instanceof ArrayBuffer;
  if (!isBytes && !(given instanceof Map) && !(given instanceof Set)) return value;
  const fix = isBytes ? "Store bytes as base64 text" : "Store it as an array or an object";
  throw new TypeError(`Storage holds JSON, which has no ${given.constructor.name}. ${fix}.`);
}

function textOf(key: string, value: Json): string {
  const text: string | undefined = JSON.stringify(value, refuseLossy);
  if (text !== undefined) return text;
  throw new TypeError(
    `The value for the storage key ${key} is not JSON. To remove a key, use delete.`,
  );
}

/** For hosts: gives every backend the same checks and results. */
export function storageOn(backend: StorageBackend): PluginStorage {
  return {
    isDurable: backend.isDurable,
    async get(key) {
      const text = await backend.read(checked(key));
      return text === undefined ? undefined : JSON.parse(text);
    },
    set: async (key, value) => backend.write([[checked(key), textOf(key, value)]]),
    delete: async (key) => backend.write([[checked(key), undefined]]),
    setMany: async (values) =>
      backend.write(
        Object.entries(values).map(([key, value]) => [
          key,
          value === undefined ? undefined : textOf(key, value),
        ]),
      ),
    keys: async (prefix = "") =>
      (await backend.keys()).filter((key) => key.startsWith(prefix)).sort(),
  };
}

/** Storage that lasts as long as the object. A test that stands in for a gateway passes `isDurable`. */
export function memoryStorage({ isDurable = false } = {}): PluginStorage {
  const texts = new Map<string, string>();
  return storageOn({
    isDurable,
    read: async (key) => texts.get(key),
    async write(entries) {
      for (const [key, text] of entries) {
        if (text === undefined) texts.delete(key);
        else texts.set(key, text);
      }
    },
    keys: async () => [...texts.keys()],
  });
}
