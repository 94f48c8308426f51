import type { Channel, ChatMove, MessageId, Place } from "@forkline/sdk";

/** A file that the assistant sent, as people in the chat get it. */
export interface SeenFile {
  name: string;
  mediaType: string;
  bytes: Uint8Array;
  shownAs: "image" | "voice" | "document";
}

/** An emoji that the assistant has put on a message. */
export interface SeenReaction {
  place: Place;
  messageId: MessageId;
  emoji: string;
}

/** A message of the assistant's, as people in the chat see it now. */
export interface SeenMessage {
  id: MessageId;
  place: Place;
  /** The text as the platform holds it. */
  text: string;
  /** The message that it quotes. */
  replyToId?: MessageId;
  /** The labels of its buttons. */
  buttons?: string[];
  /** Every text that it has had, the present one last. */
  revisions?: string[];
  /** Some revision of it notified a person, a role or everyone. */
  pinged?: boolean;
  deleted?: boolean;
  /** The files that it carries. `text` is then their caption. */
  files?: SeenFile[];
}

/** What a person writes. */
export interface Utterance {
  place: Place;
  /** A result of `Driver.user`. */
  from: string;
  text: string;
  /** Puts a mention of the assistant in front. */
  mention?: boolean;
  /** Quotes this message. Where a reply is a thread, it is written in the thread under it. */
  replyTo?: MessageId;
  /** `voice` makes a file a voice note or video note, as if it were recorded in the app. */
  files?: { name: string; mediaType: string; bytes: Uint8Array; voice?: { durationMs: number } }[];
}

/** How the platform treats a write. `reset-after` takes it, and then cuts the connection. */
export type Fault =
  | { kind: "rate-limit"; retryAfterMs: number }
  | { kind: "server-error" | "reset-before" | "reset-after" | "forbidden" };

/** What the conformance suite needs to know of a message of the assistant's. */
export interface ShownMessage extends Omit<SeenMessage, "id"> {
  /** Left out where the platform has no ids. */
  id?: MessageId;
  /** Where a reply names a person and no message: that person, as `user` gives them. */
  addressee?: string;
}

/**
 * The people's side of a platform, or of its stand-in. The conformance suite needs `say` and
 * `messages`; each further member lets it run more checks.
 */
export interface BasicDriver {
  /** Delivers a message. Gives the id that the plugin will report, if the platform has ids. */
  say(utterance: Utterance): Promise<MessageId | undefined> | MessageId | undefined;
  /** The assistant's messages in the order of their arrival. Deleted ones are marked or left out. */
  messages(): ShownMessage[] | Promise<ShownMessage[]>;

  /** The plugin's config keys that point it at this platform. */
  settings?: Record<string, unknown>;
  close?(): unknown;
  /** The `Sender.id` of the nth test person, from 1. Default: `user1`, `user2` and so on. */
  user?(n: number): string;
  /** A person's direct chat with the assistant. Default: the chat whose id is the person's. */
  direct?(user: string): Place;
  /** A new group or channel in which every test person may write. */
  group?(): Place;
  /** A new thread or topic of a group, which the people opened. */
  thread?(group: Place): Promise<Place>;
  /** Presses the button with this label. */
  press?(message: SeenMessage, label: string, from: string): Promise<void>;
  /** Deletes a message, a person's or the assistant's. */
  remove?(place: Place, messageId: MessageId): void;
  /** Has a message's author change its text. `mention` puts a mention of the assistant in front. */
  edit?(
    place: Place,
    messageId: MessageId,
    text: string,
    options?: { mention?: boolean },
  ): void | Promise<void>;
  /** Has a message's author delete it. Only where the platform reports deletions to a bot. */
  delete?(place: Place, messageId: MessageId): void | Promise<void>;
  /** Has a person put an emoji on a message. */
  react?(place: Place, messageId: MessageId, emoji: string, from: string): void | Promise<void>;
  /** The reactions that the assistant has put on messages, oldest first. */
  reactions?(): SeenReaction[];
  /** Applies these faults to the next sends and edits, one each. */
  failNext?(...faults: Fault[]): void;
  /** From now on, each download stops part of the way through and stays open. */
  stallDownloads?(): void;
  /** From now on, each upload is left without an answer. */
  stallUploads?(): void;
  /** Makes a new group and has the platform give it a new id. Only where platforms do that. */
  moveChat?(): ChatMove | Promise<ChatMove>;
  /** Receives the address that the platform is to call, for a plugin with `takesRequests`. */
  setWebhook?(url: string): unknown;
  /** Like `say`, with a request whose signature is wrong. */
  forge?(utterance: Utterance): unknown;
  /** Has the platform report that a message of the assistant's, which it took, never arrived. */
  failLater?(place: Place, messageId: MessageId): unknown;
  /** The platform does not pass on the names of people's files. */
  dropsFileNames?: boolean;
  /** Has a person make a new group and invite the assistant. Only where a bot has to accept that. */
  invite?(from: string): Place | Promise<Place>;
  /** Whether the assistant has accepted the invitation to this group. */
  hasJoined?(place: Place): boolean | Promise<boolean>;
  /** The platform offers a message again until the plugin acknowledges it. */
  redelivers?: boolean;
  /** Receives the channel once it is open, for a plugin whose clients come through `serve`. */
  attach?(channel: Channel): unknown;
}

/** Makes a platform with nothing on it. Each check has its own. */
export type DriverFactory = () => BasicDriver | Promise<BasicDriver>;

/** A `BasicDriver` that may need time to make a group, as on a real server. */
export interface AsyncDriver extends Omit<BasicDriver, "group"> {
  group?(): Place | Promise<Place>;
}

/** Like `DriverFactory`. The conformance suite takes either. */
export type AsyncDriverFactory = () => AsyncDriver | Promise<AsyncDriver>;

/** A driver that a test can hold a whole chat through. */
export interface Driver extends Omit<BasicDriver, "redelivers" | "attach" | "stallUploads"> {
  settings: Record<string, unknown>;
  user(n: number): string;
  direct(user: string): Place;
  say(utterance: Utterance): Promise<MessageId>;
  /** Deleted ones too. */
  messages(): SeenMessage[];
  /** Resolves with the first truthy result of `check`, looking again after each change. */
  until<T>(check: () => T | undefined | null | false): Promise<T>;
  close(): Promise<void>;
}
