/** IndexedDB in memory. The types are declared here, since TypeScript has them only for browsers. */
import "fake-indexeddb/auto";
import type { Json } from "@forkline/sdk";

export interface DatabaseRequest<Result> {
  result: Result;
  error: unknown;
  onsuccess(): void;
  onerror(): void;
  onupgradeneeded(): void;
}

export type Index = { name: string; keyPath: string | string[]; unique: boolean };

export interface ObjectStore {
  name: string;
  indexNames: Iterable<string>;
  index(name: string): Index;
  createIndex(name: string, keyPath: Index["keyPath"], options: { unique: boolean }): void;
  put(value: Json, key: Json): void;
  getAll(): DatabaseRequest<Json[]>;
  getAllKeys(): DatabaseRequest<Json[]>;
}

export interface Database {
  name: string;
  version: number;
  objectStoreNames: Iterable<string>;
  createObjectStore(name: string): ObjectStore;
  transaction(names: string[]): {
    mode: string;
    objectStoreNames: Iterable<string>;
    objectStore(name: string): ObjectStore;
  };
  close(): void;
}

export const { indexedDB, IDBDatabase } = globalThis as unknown as {
  indexedDB: {
    open(name: string, version?: number): DatabaseRequest<Database>;
    deleteDatabase(name: string): void;
  };
  IDBDatabase: { prototype: Database };
};

export const resultOf = <Result>(request: DatabaseRequest<Result>): Promise<Result> =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
