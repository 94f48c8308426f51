/** What the page and the plugin say to each other, one JSON object to a frame. */
import type { Button, CommandInfo, OutboundFile, Place, Sender } from "@forkline/sdk";

/** Whoever has the gateway's token runs the gateway, so there is one person, in one chat. */
export const OWNER: Sender = { id: "owner", name: "Owner" };
export const CHAT: Place = { chatId: OWNER.id, chatType: "direct" };

export interface ChatMessage {
  id: string;
  fromSelf: boolean;
  at: number;
  /** Markdown from the assistant; a person's text is shown as typed. */
  text: string;
  replyToId?: string;
  buttons?: Button[];
  preview?: boolean;
  /** The names of its attachments. */
  files?: string[];
  /** A file from the assistant. Its bytes are at `/api/chat/messages/<id>/file`. */
  file?: OutboundFile;
  /** The person has changed its text. */
  edited?: boolean;
}

export interface Upload {
  name: string;
  mediaType?: string;
  base64: string;
  /** True for speech that the page recorded. */
  voice?: boolean;
}

export interface Say {
  type: "say";
  id: string;
  text: string;
  replyToId?: string;
  files?: Upload[];
  /** A command from one of the page's controls. The chat shows only its answer. */
  hidden?: boolean;
}

export interface Press {
  type: "press";
  id: string;
  messageId: string;
  value: string;
}

export interface Edit {
  type: "edit";
  id: string;
  messageId: string;
  text: string;
  /** The message that the edited one quotes. */
  replyToId?: string;
  editedAt: number;
}

export interface Delete {
  type: "delete";
  id: string;
  messageId: string;
}

export interface React {
  type: "react";
  id: string;
  messageId: string;
  emoji: string;
}

/** The page makes up the id, and sends the frame again until it is `stored` or `refused`. */
export type PageFrame = Say | Press | Edit | Delete | React;

/** `edited` is the assistant's edit of its message, and `reworded` the person's edit of theirs. */
export type PluginFrame =
  | { type: "stored"; id: string }
  | { type: "refused"; id?: string; reason: string }
  | { type: "message" | "edited"; message: ChatMessage }
  | { type: "reworded"; id: string; text: string }
  | { type: "reacted"; id: string; emoji: string; fromSelf: boolean }
  | { type: "removed"; id: string }
  | { type: "typing" }
  /** Only on `/api/chat/socket`, in place of the frames that carry messages: read the page again. */
  | { type: "changed" }
  | { type: "commands"; commands: CommandInfo[] };
