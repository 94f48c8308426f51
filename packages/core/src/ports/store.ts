/** What core needs from a database. Each call is one transaction. */
import type { Upload } from "../records/content.ts";
import type { Conversation, PendingUpdate } from "../records/conversations.ts";
import type { Entry } from "../records/entries.ts";
import type { InboxItem, Input, Turn } from "../records/inputs.ts";
import type { MessageLink, Part } from "../records/messages.ts";
import type {
  Code,
  DailyUsage,
  Grant,
  HomeBinding,
  KnownAccount,
  KnownPlace,
  MovedChat,
  Profile,
  StorageKey,
} from "../records/people.ts";
import type { Effect, Question, Timer } from "../records/waiting.ts";

export interface Tables {
  conversations: Conversation;
  entries: Entry;
  updates: PendingUpdate;
  bindings: HomeBinding;
  places: KnownPlace;
  profiles: Profile;
  usage: DailyUsage;
  grants: Grant;
  codes: Code;
  inbox: InboxItem;
  queue: Input;
  turns: Turn;
  parts: Part;
  links: MessageLink;
  questions: Question;
  timers: Timer;
  effects: Effect;
  uploads: Upload;
  accounts: KnownAccount;
  moves: MovedChat;
  storage: StorageKey;
}

export type Table = keyof Tables;

/** The only fields that rows can be found by. A store makes a column of each. */
export const SEARCHABLE_FIELDS = {
  conversations: ["scope", "kind", "state", "bindingKey"],
  entries: ["conversationId", "kind"],
  updates: ["conversationId"],
  bindings: [],
  places: ["accountKey", "chatKey"],
  profiles: ["name"],
  usage: ["personId"],
  grants: [],
  codes: ["kind"],
  inbox: ["state", "chatKey", "accountKey"],
  queue: ["conversationId"],
  turns: ["conversationId"],
  parts: ["state", "placeKey", "turnId", "slot"],
  links: ["placeKey", "entryId", "shownIn"],
  questions: ["conversationId", "state", "kind"],
  timers: ["kind", "scope"],
  effects: ["state", "waiterId", "loopKey"],
  uploads: [],
  accounts: [],
  moves: [],
  storage: ["accountKey"],
} as const satisfies Record<Table, readonly string[]>;

/** A field's type, in whichever members of a union have that field. */
type FieldOf<Row, Field> = Row extends unknown
  ? Field extends keyof Row
    ? NonNullable<Row[Field]>
    : never
  : never;

/** Each field must equal its value, or one of a list of values. */
export type Where<T extends Table> = {
  [Field in (typeof SEARCHABLE_FIELDS)[T][number]]?:
    | FieldOf<Tables[T], Field>
    | FieldOf<Tables[T], Field>[];
};

export interface FindOptions {
  /** `at` sorts by that field. Default: the order in which the rows were first written. */
  by?: "at";
  newestFirst?: boolean;
  /** Only rows that were first written before the row with this id. */
  before?: string;
  limit?: number;
}

export type Fields = Record<string, unknown>;

/** One step of a commit. Build these with the functions of changes.ts, which check the types. */
export type StoreChange =
  | { op: "insert" | "put" | "update" | "add" | "expect"; table: Table; id: string; fields: Fields }
  | { op: "expectCount"; table: Table; where: Fields; count: number }
  | { op: "remove"; table: Table; id: string }
  | { op: "removeOlder"; table: Table; where: Fields; before: number }
  | { op: "putFile"; id: string; bytes: Uint8Array }
  | { op: "removeFile"; id: string };

/** The bytes of files. Equal bytes are stored once, and go when the last file that has them does. */
export interface FileReader {
  readFile(id: string): Promise<Uint8Array | undefined>;
}

export interface StoreReader extends FileReader {
  get<T extends Table>(table: T, id: string): Promise<Tables[T] | undefined>;
  find<T extends Table>(table: T, where: Where<T>, options?: FindOptions): Promise<Tables[T][]>;
  count<T extends Table>(table: T, where: Where<T>): Promise<number>;
  /**
   * The entries down to `head`: all of them, or from what the latest compaction kept. Other callers
   * may be given the same objects, so do not change them.
   */
  path(head: string, extent: "whole" | "context"): Promise<Entry[]>;
  /** An entry counts as its own ancestor. */
  isAncestor(ancestor: string, of: string): Promise<boolean>;
  /** What people and the assistant said in one scope that has all of these words; best first. */
  search(scope: string, words: string, limit: number): Promise<Entry[]>;
}

/** The sole right to work on an account, a conversation, an effect or the timers. */
export interface Lease {
  readonly resource: string;
  /** Aborts with `LeaseLost` if the lease is taken away. Only a store with `peers` does that. */
  readonly lost?: AbortSignal;
  /** Throws `LeaseLost` if the lease may have passed on, even before `lost` could tell. */
  confirm?(): void;
  release(): void;
}

/** A gateway that is connected to the store. */
export interface Peer {
  name: string;
  since: number;
}

export interface PeerListener {
  /** Another process has published this with a commit. */
  message(text: string): void;
  /** The connection is back after a break, in which messages were missed. */
  reconnected(): void;
}

/** What a store that several gateways share offers besides. */
export interface Peers {
  /** This gateway's name. */
  readonly name: string;
  listen(listener: PeerListener): void;
  /** Like `acquire`, but gives undefined at once if another gateway holds the resource. */
  tryAcquire(resource: string): Promise<Lease | undefined>;
  /** All gateways, this one included, oldest first. */
  list(): Promise<Peer[]>;
  /** For each of these resources that is held, the name of its holder. */
  holders(resources: string[]): Promise<Map<string, string>>;
}

export interface CommitOptions {
  /**
   * True if a restart would make the commit again, so that it need not wait for the disk. It still
   * survives a killed process, and reaches the disk with the next ordinary commit.
   */
  repeatable?: boolean;
  /** The commit fails with `LeaseLost` unless this lease is still held. */
  lease?: Lease;
  /**
   * While nothing can be stored, as on a full disk or under another program's lock, the commit is
   * kept and tried again until this aborts. Without it, the commit fails within seconds.
   */
  retryUntil?: AbortSignal;
  /** Short messages that reach the store's `peers` if, and only if, the commit succeeds. */
  publish?: string[];
}

export interface Store extends StoreReader {
  /** Left out by a store that admits one gateway at a time. */
  readonly peers?: Peers;
  /** Applies all changes in order, or none. */
  commit(changes: StoreChange[], options?: CommitOptions): Promise<void>;
  /** Waits until nobody else holds the resource. A holder that dies loses its leases. */
  acquire(resource: string, signal: AbortSignal): Promise<Lease>;
  /**
   * Rewrites the database's files, with its log and search index, so that none holds anything that
   * earlier commits have removed or replaced. Takes time in proportion to the database's size.
   */
  purge(signal: AbortSignal): Promise<void>;
}

/** A commit found the rows other than it expected. Read again, and decide again. */
export class Conflict extends Error {
  override readonly name = "Conflict";
}

/** A commit was made under a lease that has ended, so its work may belong to someone else by now. */
export class LeaseLost extends Error {
  override readonly name = "LeaseLost";
}
