import type {
  Attachment,
  ButtonPress,
  ChatMove,
  InboundMessage,
  Invitation,
  LateFailure,
  MessageDeletion,
  MessageEdit,
  MessageId,
  OutboundFile,
  OutboundPart,
  Place,
  Reaction,
  Reference,
  ThreadId,
} from "./messages.ts";

/** The host's side of one call of `Channel.listen`. */
export interface Listener {
  /** Aborts when the host wants the connection closed. */
  signal: AbortSignal;
  /**
   * Call on each connection and reconnection. The host then catches up, so only a channel with no
   * `catchUp` may pass on events before this.
   */
  connected(): void;
  /** Call on any sign of life, where `limits.silenceMs` is declared. */
  alive(): void;
  /**
   * Resolves once the message is stored. Acknowledge it after that, and not if it rejects. Messages
   * keep the order of the calls, so one need not wait for the one before.
   */
  message(message: InboundMessage): Promise<void>;
  /** Like `message`, for a button. */
  press(press: ButtonPress): Promise<void>;
  /** Like `message`, for a chat that has been given a new id. Older hosts lack this method. */
  moved?(move: ChatMove): Promise<void>;
  /** Like `message`, for a person's edit. Never pass on the assistant's own edits. Older hosts lack it. */
  edited?(edit: MessageEdit): Promise<void>;
  /** Like `message`, for a deletion. Older hosts lack this method. */
  deleted?(deletion: MessageDeletion): Promise<void>;
  /** Like `message`, for a reaction that a person added. Older hosts lack this method. */
  reacted?(reaction: Reaction): Promise<void>;
  /** Like `message`, for a sent part that never arrived. Older hosts lack this method. */
  failed?(failure: LateFailure): Promise<void>;
  /** Whether to accept an invitation. The answer may change with the config. Older hosts lack it. */
  mayJoin?(invitation: Invitation): Promise<boolean>;
}

/** Takes the events of one HTTP request. Each method is like the `Listener`'s of the same name. */
export type Receiver = Required<Omit<Listener, "signal" | "connected" | "alive" | "mayJoin">>;

/** A WebSocket to one client that has shown the gateway's token. The host keeps it alive. */
export interface Connection {
  /** The text frames that the client sends, until the socket closes. */
  frames: AsyncIterable<string>;
  /** Does nothing once the socket has closed. */
  send(frame: string): void;
  close(): void;
}

/** A chat command, for the platform's own menu. */
export interface CommandInfo {
  name: string;
  description: string;
  /** How its argument is written, such as `[name]`. Left out where it takes none. */
  argument?: string;
  /**
   * The command's label in a message's own menu, where the platform has one. Report a choice of it as
   * the native, invisible message `/name`, with that message as `replyTo`.
   */
  messageMenuLabel?: string;
}

/** A thread that the host asks the channel to open. */
export interface ThreadRequest {
  place: Place;
  title: string;
  /** The top-level message to hang it under, if there is one. */
  under?: MessageId;
}

/** What the host knows when it asks a channel for the messages of new chats. */
export interface NewChatsQuery {
  /** When the account was last connected, in milliseconds since 1970. */
  since: number;
  /** The chats that `catchUp` covers, which need not be read. */
  knownChatIds: string[];
  /** The people who may write, for a platform that cannot list the bot's direct chats. */
  senderIds: string[];
}

/** One result of `forkline doctor`. */
export interface Finding {
  status: "ok" | "warning" | "problem";
  /** What was checked and what was found. */
  message: string;
  /** What to do about it. */
  fix?: string;
}

/**
 * One account on a platform. Two methods are required; a capability exists if its method does.
 *
 * A channel never splits, retries or routes. Each method makes one attempt, and says why it
 * failed with a `DeliveryError`.
 */
export interface Channel {
  /**
   * Connects, and passes events to the listener. Resolves once the signal has aborted and the
   * connection is closed. If it rejects or ends early the host calls it again, with back-off,
   * unless the error is a `SetupError`.
   */
  listen(listener: Listener): Promise<void>;
  /** Sends a part and returns its id. The host may call this before `listen` has connected. */
  send(part: OutboundPart): Promise<MessageId>;

  /** Changes a sent part; an edit that changes nothing succeeds. With this, answers stream. */
  edit?(messageId: MessageId, part: OutboundPart): Promise<void>;
  /** Sends a file as one message, and gives its id. Stop the upload when `signal` aborts. */
  sendFile?(
    part: OutboundPart & { file: OutboundFile },
    bytes: Uint8Array,
    signal: AbortSignal,
  ): Promise<MessageId>;
  /** Puts an emoji on a message. One that is there already succeeds; one the platform lacks is `bad-format`. */
  react?(place: Place, messageId: MessageId, emoji: string): Promise<void>;
  /** Removes a sent part. */
  delete?(place: Place, messageId: MessageId): Promise<void>;
  /** Shows that the assistant is writing. Called every few seconds during a turn. */
  typing?(place: Place): Promise<void>;
  /** Looks up a quoted message or a thread's root that the host has no text for. */
  resolveReference?(place: Place, messageId: MessageId): Promise<Reference | undefined>;
  /** Opens a thread, or returns undefined if this chat cannot have one. */
  openThread?(request: ThreadRequest): Promise<ThreadId | undefined>;
  /** Renames a thread that `openThread` made. */
  renameThread?(place: Place, title: string): Promise<void>;
  /** After a send whose outcome is unknown: the id of the part, if it did arrive after `since`. */
  findSent?(part: OutboundPart, since: number): Promise<MessageId | undefined>;
  /** Returns a file's bytes. May stop after more than `maxBytes`; should throw once `signal` aborts. */
  download?(attachment: Attachment, maxBytes: number, signal?: AbortSignal): Promise<Uint8Array>;
  /**
   * Reads what people wrote in a place after a message, oldest first. The result may include the
   * threads under that place.
   */
  catchUp?(place: Place, after: MessageId): Promise<InboundMessage[]>;
  /**
   * Reads what people wrote since a time in chats that the host has never heard from, oldest first.
   * `catchUp` cannot find these messages, because the host has no message there to start from.
   */
  catchUpNewChats?(query: NewChatsQuery): Promise<InboundMessage[]>;
  /** A person's direct chat, for a job that writes first. Leave it out where its id is the person's. */
  directChat?(senderId: string): Promise<Place>;
  /** A group's or channel's name, for messages that come without `chatTitle`. Cache it: each one asks. */
  chatTitle?(place: Place): Promise<string | undefined>;
  /** The ids of a person's roles in a chat. Asked where `allowFrom` has a role and `Sender.roles` is unset. */
  rolesOf?(place: Place, senderId: string): Promise<string[]>;
  /** Puts the chat commands into the platform's own menu. */
  registerCommands?(commands: CommandInfo[]): Promise<void>;
  /** Checks credentials and permissions without taking any message. */
  diagnose?(): Promise<Finding[]>;
  /**
   * Talks to a client that has connected to the gateway's own HTTP server, at
   * `/channels/<channel>/<account>`. The host has checked its token, Host and Origin, and closes the
   * socket when this ends. With no platform to hold the chat, the host keeps each message in full.
   */
  serve?(connection: Connection): Promise<void>;
  /**
   * Answers an HTTP request to `/channels/<channel>/<account>`, for a plugin with `takesRequests`.
   * Anyone can send one, so check the platform's signature first. The host holds the response until
   * the reported events are stored, and answers 503 if one is not. `listen` may be running on another
   * gateway, so use nothing that it sets up.
   */
  handleRequest?(request: Request, receiver: Receiver): Promise<Response>;
}
