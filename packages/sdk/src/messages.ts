/** What passes between a plugin and the host. All of it is plain JSON, since the host stores it. */

/** Any value that survives `JSON.stringify`. */
export type Json = string | number | boolean | null | Json[] | { [key: string]: Json | undefined };

/** A message's id on its platform. Opaque, and unique within its chat. */
export type MessageId = string & { readonly idOf?: "message" };

/** A thread's or topic's id on its platform. The compiler keeps it apart from a `MessageId`. */
export type ThreadId = string & { readonly idOf?: "thread" };

/** `direct` is one to one. A thread has the type of its chat. */
export type ChatType = "direct" | "group" | "channel";

/** Where a message appears: a chat and, where there is one, a thread or topic inside it. */
export interface Place {
  chatId: string;
  chatType: ChatType;
  threadId?: ThreadId;
  /** Only some of the chat's members can read this thread, so its conversations are kept apart. */
  isPrivate?: boolean;
}

/** Who wrote a message or pressed a button. */
export interface Sender {
  /** What `allowFrom` and `people` are matched against, so it must not be forgeable. */
  id: string;
  /** Further ids that the platform vouches for. Any of them may be the one that is allowed. */
  aliases?: string[];
  /** The ids of the sender's roles in this chat, for `role:<id>` in `allowFrom`. See `Channel.rolesOf`. */
  roles?: string[];
  name: string;
  isBot?: boolean;
}

/** What a reply points at. Give what you know; the host keeps its own copy of what it has seen. */
export interface Reference {
  /** Left out where the message is in another chat. */
  messageId?: MessageId;
  text?: string;
  /** The piece that the person chose to quote, which the host uses in place of the whole text. */
  excerpt?: string;
  /** The message's files. The host fetches them unless the model has had that message. */
  attachments?: Attachment[];
  /** The message is the assistant's own. */
  fromSelf?: boolean;
  /** The message mentions the assistant. */
  mentionsSelf?: boolean;
}

/** A file that came with a message. The host asks for its bytes through `Channel.download`. */
export interface Attachment {
  /** Whatever `download` needs to find the file. The host stores it, so include no secret. */
  handle: string;
  name: string;
  mediaType?: string;
  bytes?: number;
  /** True for speech recorded in the app: a voice note, an audio clip or a video note. */
  voice?: boolean;
  /** A recording's length. With it, the host can refuse a long one without downloading it. */
  durationMs?: number;
}

/** A message from a person. */
export interface InboundMessage {
  /** The same for every copy of the message: the host answers each id in a chat once. */
  id: MessageId;
  place: Place;
  sender: Sender;
  /** The name of the group or channel, which the model and tools are told. */
  chatTitle?: string;
  /** The text, without the mention of the assistant. */
  text: string;
  /** When it was written, in milliseconds since 1970, and the same in every copy. Default: now. */
  sentAt?: number;
  /** The message mentions the assistant. */
  mentioned?: boolean;
  /** The message came as one of the platform's own commands; `text` is then `/name arguments`. */
  nativeCommand?: boolean;
  /** There is no such message in the chat to reply to, as with a slash command. */
  invisible?: boolean;
  /** The message that it quotes. */
  replyTo?: Reference;
  /** The message that its thread hangs under, if that is another message. */
  threadRoot?: MessageId;
  /** Asks the host to answer in a new thread under this message, through `Channel.openThread`. */
  wantsThread?: boolean;
  attachments?: Attachment[];
  /** Shared by messages that were sent as one album. */
  albumId?: string;
  /** Set if the message cannot be read, as when it cannot be decrypted: what to tell its sender. */
  unreadable?: string;
}

/** A press of one of the assistant's buttons. */
export interface ButtonPress {
  /** The same for every copy of this press. */
  id: string;
  place: Place;
  sender: Sender;
  /** The message that carries the button. */
  messageId: MessageId;
  /** The button's `value`. */
  value: string;
}

/** A person's change to their own message. The host drops edits that change no text. */
export interface MessageEdit {
  /** The message as it is now, with its original `id` and `sentAt`. */
  message: InboundMessage;
  /** When it was edited, in milliseconds since 1970. It is the same in every copy, and orders edits. */
  editedAt: number;
}

/** A message that was deleted, by whomever. */
export interface MessageDeletion {
  place: Place;
  messageId: MessageId;
}

/** A reaction that a person put on a message. */
export interface Reaction {
  /** The same for every copy of this reaction. */
  id: string;
  place: Place;
  sender: Sender;
  messageId: MessageId;
  /** The emoji itself, or `:name:` for one that Unicode lacks. */
  emoji: string;
}

/** A person's invitation to a chat that the assistant is not in. */
export interface Invitation {
  place: Place;
  sender: Sender;
  /** The host has refused it before. Only the first refusal makes a pairing request. */
  isRepeat?: boolean;
}

/** A chat that goes on under a new id, as when a platform upgrades a group. */
export interface ChatMove {
  from: Place;
  to: Place;
}

/** A message that `send` gave an id for, and that the platform then could not deliver. */
export interface LateFailure {
  place: Place;
  messageId: MessageId;
  /** Shown among the failed deliveries, so say what went wrong and what would help. */
  reason: string;
}

/** A button under a part. A part has five at most, or `limits.buttonCount`. */
export interface Button {
  /** 40 characters at most, or `limits.buttonLabelLength`. */
  label: string;
  /** 64 ASCII characters at most. */
  value: string;
}

/** Markdown in the form that the platform takes. */
export interface Rendered {
  text: string;
  /** The size that counts against `limits.textLength`. Default: `text.length`. */
  size?: number;
  /** Anything else that `send` needs, such as formatting ranges. */
  extra?: Json;
}

/** Someone whom a message is to notify. */
export interface Mentioned {
  /** Their sender id on the platform. */
  id: string;
  /** Their name in the config, for a platform that shows the text of a mention. */
  name: string;
}

/** One platform message to send or edit, already split, rendered and filtered. */
export interface OutboundPart {
  /** The same on every attempt, across restarts; 22 URL-safe characters. Use it against duplicates. */
  key: string;
  place: Place;
  content: Rendered;
  /** The message to quote. Only set where `threading.style` is `quote`. */
  replyToId?: MessageId;
  /** An edit without buttons removes those that the message had. */
  buttons?: Button[];
  /** A preview of a streamed answer: an edit will follow. */
  preview?: boolean;
  /** Only set for `sendFile` and `findSent`. `content` is then the caption, and may be empty. */
  file?: OutboundFile;
}

/** A file that the assistant sends. */
export interface OutboundFile {
  /** A name to show, never a path. */
  name: string;
  mediaType: string;
  size: number;
  /** `voice` is Opus in Ogg. Where the platform cannot show a file this way, send it as a document. */
  showAs: "image" | "voice" | "document";
}
