/** What the browser app is shown of one conversation. All of it is plain JSON. */
import type { Button } from "@forkline/sdk";
import type { ConversationView } from "../console/views.ts";

export interface FileView {
  name: string;
  mediaType: string;
  size: number;
  /** Where its bytes are, under `/api/`. Left out where the page may not have them. */
  path?: string;
  /** Why the model did not get it, as words that follow "it". */
  leftOut?: string;
}

/** A point in a conversation. `target` is the id of an entry, or of a message in the web chat. */
export interface Position {
  conversationId: string;
  target?: string;
}

export interface QuoteView extends Partial<Position> {
  messageId: string;
  fromSelf: boolean;
  /** The start of the quoted message, without markup. */
  text: string;
}

export interface Versions {
  /** Counts from 1. */
  number: number;
  count: number;
  previous?: Position;
  next?: Position;
}

interface ItemBase {
  /** Stays the same while a message waits, is written, and becomes an entry. */
  key: string;
  /** The entry that the item shows. An item without one is not read by the model. */
  entryId?: string;
}

export interface MessageItem extends ItemBase {
  kind: "person" | "answer" | "notice" | "job";
  at: number;
  /** Its id in the web chat, which a reply, an edit or a reaction needs. */
  id?: string;
  text: string;
  isMarkdown?: boolean;
  /** The entry that a branch from this item starts at. */
  branchAt?: string;
  /** Who wrote it and where, unless that was in the web chat. */
  author?: string;
  job?: ConversationView;
  quote?: QuoteView;
  files?: FileView[];
  buttons?: Button[];
  emoji?: string[];
  versions?: Versions;
  /** The typed text as it stands now, for a message that can be edited. */
  editable?: string;
  /** `applied`: `text` is the new text. `noted`: the model was only told of `editable`. */
  edit?: "applied" | "noted";
  /** The answer is still being written. */
  isDraft?: boolean;
  /** The model declined this exchange, and is no longer sent it. */
  isDeclined?: boolean;
}

export interface ToolItem extends ItemBase {
  kind: "tool";
  title: string;
  text: string;
}

export interface SummaryItem extends ItemBase {
  kind: "summary";
  text: string;
  isMarkdown: boolean;
}

export interface DividerItem extends ItemBase {
  kind: "divider";
  text: string;
  leadsTo?: Position;
}

export type Item = MessageItem | ToolItem | SummaryItem | DividerItem;

export interface ConversationPage {
  /** Left out before the web chat's first message. */
  conversation?: ConversationView;
  assistant: string;
  /**
   * What writing here does. `current`: goes on. `switch`: moves the chat here first. `branch`: starts
   * a branch, since a job or a fork has ended. `forkIsOpen` and `foreign` take no message.
   */
  access: "current" | "switch" | "branch" | "forkIsOpen" | "foreign";
  /** A turn is running, or is about to. */
  isBusy: boolean;
  /** Oldest first. */
  items: Item[];
  /** The value of `since` that gives these items again. */
  since: number;
  /** There are earlier items. */
  more: boolean;
}

export interface SearchHit extends Position {
  title: string;
  /** The words around the match. Left out where the title matched. */
  excerpt?: string;
  at: number;
}
