/** Messages on the platforms: the parts that are to go out, and links for both directions. */
import type {
  Attachment,
  Button,
  InboundMessage,
  MessageId,
  OutboundFile,
  OutboundPart,
  Rendered,
} from "@forkline/sdk";
import { shorten } from "../support/strings.ts";
import type { FileBlock } from "./content.ts";
import type { Route } from "./route.ts";

/** What the reply filter knows of a part. */
export interface ReplyPayload {
  replyToId?: string;
  /** Set on every status message: errors, questions and cards are filtered in the same way. */
  isCompactionNotice?: boolean;
  /** A tag named the target. */
  replyToTag?: boolean;
  /** A tag asked for a reply to the message being answered. */
  replyToCurrent?: boolean;
}

/** Whom a message that the assistant passes on is from. */
export interface Attribution {
  /** The person's id. */
  id: string;
  /** What the recipient is shown. */
  label: string;
}

/** What a reply to a message leads back to. */
export interface MessageSource {
  conversationId?: string;
  entryId?: string;
  questionId?: string;
  /** True if the assistant wrote first, so that catching up must look for replies to it. */
  unprompted?: boolean;
  /** For a message that the assistant passes on: the id of the person whom it is from. */
  senderId?: string;
}

/** Text for a chat. A string is shown as written. */
export type MessageText = string | { markdown: string };

/** A stored file, and how a chat is to show it. */
export type PartFile = FileBlock & Pick<OutboundFile, "showAs">;

/** What one physical message should look like, and what the platform is known to show. */
export interface Part {
  id: string;
  turnId: string;
  /** The parts of one logical message, such as a long answer, share a slot. */
  slot: string;
  placeKey: string;
  route: Route;
  at: number;
  payload: ReplyPayload;
  content: Rendered;
  /** The part's text without markup. */
  plain: string;
  /** In a hosted chat: the uncut source text on a message's first part, and "" on its others. */
  whole?: MessageText;
  /** The file that the message carries. `content` is then its caption, and may be empty. */
  file?: PartFile;
  buttons?: Button[];
  preview?: boolean;
  removed?: boolean;
  source: MessageSource;
  /** A digest of what the part should look like. */
  revision: string;
  /** `dismissed`: failed, and taken off the console's list. */
  state: "due" | "shown" | "failed" | "dismissed";
  shownRevision?: string;
  /** The revision whose markup the platform refused. That revision is sent as plain text. */
  refusedRevision?: string;
  /** The further messages that were sent because the plain text did not fit in one. */
  overflowIds?: MessageId[];
  /** What a send with no receipt yet carried. The part may have been revised since. */
  attempted?: Rendered;
  /** Set if the last send carried a file. Such a message cannot be edited, only replaced. */
  upload?: { file: OutboundFile; revision: string };
  messageId?: MessageId;
  /** Counts up when the part's message has vanished, so that it is sent under a new key. */
  generation?: number;
  /** Why the part failed or, while it is still due, why its attempts keep failing. */
  failure?: string;
}

export const isGivenUp = ({ state }: Part): boolean => state === "failed" || state === "dismissed";

export const isNotice = ({ payload }: Part): boolean => payload.isCompactionNotice === true;

/** A message as its chat shows it. A person's text is as typed, and the assistant's as rendered. */
export interface MessageCopy
  extends Pick<OutboundPart, "content" | "replyToId" | "buttons" | "preview"> {
  /** The names of its attachments. */
  files?: string[];
  /** The file that the assistant sent with it. */
  file?: PartFile;
}

/** A person's file as they sent it. One that was empty or too large has no bytes, and so no id. */
export type KeptUpload = Omit<FileBlock, "id"> & { id?: string };

/** What a link holds beyond its copy, where the gateway hosts the chat. */
export interface HostedMessage extends Pick<Part, "whole"> {
  /**
   * The conversation whose page shows the message while no entry does. A message from before the
   * first conversation has the scope.
   */
  shownIn?: string;
  isNotice?: true;
  uploads?: KeptUpload[];
  /** For each upload: the id of the model's copy, or the reason why the model got none. */
  readings?: { fileId?: string; leftOut?: string }[];
  /** The reactions to the message. */
  emoji?: string[];
}

/** Ties a platform message, in either direction, to its conversation. */
export interface MessageLink extends MessageSource, HostedMessage {
  id: string;
  messageId: MessageId;
  placeKey: string;
  text: string;
  at: number;
  fromSelf: boolean;
  mentionsSelf?: boolean;
  /** The author's id, where the author is a person who is allowed here. */
  personId?: string;
  /** A digest of all the typed text, since `text` may be cut. */
  textDigest?: string;
  /** When the latest edit was made. */
  editedAt?: number;
  /** The typed text in full, once an edit has replaced it for the model. */
  editedText?: string;
  /** The user entries that held the message before an edit or a retry, oldest first. */
  versions?: string[];
  /** The lines that have stood for the message in its place's `overheard`; the latest is last. */
  overheardAs?: string[];
  /** True once the message was deleted. The link then holds none of its words. */
  deleted?: true;
  /** The message's files, for when it is quoted without having been answered. */
  attachments?: Attachment[];
  /** The message in full, where no platform holds it. */
  copy?: MessageCopy;
}

const LONGEST_LINK_TEXT = 4000;

/** A person's message as its link keeps it, with what it brings along from another chat. */
export function linkText({ text, replyTo }: InboundMessage): string {
  const shared = replyTo?.messageId ? undefined : replyTo?.text;
  return shorten([text, shared].filter(Boolean).join("\n"), LONGEST_LINK_TEXT);
}

/** The id of a link that only records when a message with no link of its own was first quoted. */
export const firstQuoteId = (linkId: string): string => `${linkId}#quoted`;
