/** Work on its way in: inbox, then queue, then turn. Each step is a row, so that it survives a kill. */
import type {
  ButtonPress,
  ChatMove,
  InboundMessage,
  LateFailure,
  MessageDeletion,
  MessageEdit,
  MessageId,
  Place,
  Reaction,
  ReplyToMode,
} from "@forkline/sdk";
import type { FileBlock } from "./content.ts";
import type { AccountRef, Route } from "./route.ts";

/** Something that a plugin reported. */
export type InboundEvent =
  | { kind: "message"; message: InboundMessage }
  | { kind: "press"; press: ButtonPress }
  | { kind: "edit"; edit: MessageEdit }
  | { kind: "reaction"; reaction: Reaction }
  | { kind: "deletion"; deletion: MessageDeletion }
  | { kind: "failure"; failure: LateFailure }
  | { kind: "move"; move: ChatMove };

/** Where and how an event is answered, with the config keys that said so at the time. */
export interface AnswerPlan {
  place: Place;
  mode: ReplyToMode;
  modeSource: string;
  /** The assistant's id. The default assistant has none. */
  assistant?: string;
  assistantSource?: string;
}

/** How the turn that answered a message ended. */
export interface TurnResult {
  turnId: string;
  /** Where the turn answered. A command or a split can move that from where it was planned. */
  place?: Place;
  model?: string;
  /** The model in whose place a fallback answered. */
  fallbackFor?: string;
  /** Why the turn did not end well. */
  problem?: string;
  /** True if a person stopped the turn. */
  stopped?: true;
}

export interface InboxItem extends AccountRef {
  id: string;
  accountKey: string;
  chatKey: string;
  /** Where the event happened. Rows written in format 1 do not say. */
  place?: Place;
  /** When the event happened on the platform. */
  at: number;
  /** Cleared once the event is handled. */
  event?: InboundEvent;
  /** True if the sender was a stranger on arrival, so that their words were never stored. */
  blanked?: true;
  /** The sender's name and identity, for the console. */
  sender: string;
  state: "new" | "done";
  /** How often handling the event has failed. */
  failures?: number;
  /** Why the event went where it did, or was ignored. */
  outcome?: string;
  conversationId?: string;
  plan?: AnswerPlan;
  result?: TurnResult;
}

interface InputBase {
  id: string;
  conversationId: string;
  route: Route;
  at: number;
  /** True if a stop was asked for while this input was at the head of its queue. */
  stopped?: true;
}

/** A piece of another message, named so that deleting that message reaches it. */
export interface Borrowed {
  linkId: string;
  /** One paragraph of the quote, or one item of the preface. */
  text?: string;
  fileId?: string;
}

export interface MessageInput extends InputBase {
  kind: "message";
  /** The key of the place where the message was written. */
  from: string;
  /** True if the plugin has just opened the route's thread for this message. */
  openedThread?: true;
  linkId?: string;
  messageId?: MessageId;
  text: string;
  /** True if `text` is, or ends in, the transcript of a recording. */
  spoken?: true;
  /** The spoken end of `text`, which an edit of the typed words leaves in place. */
  transcript?: string;
  quote?: string;
  /** Context from the gateway, which the model reads ahead of the message. */
  preface: string[];
  files: FileBlock[];
  /** What `quote`, `preface` and `files` hold of other messages. */
  borrowed?: Borrowed[];
  /** For a prompt that was a command's argument: the link of that command's message. */
  commandLinkId?: string;
  /** Answers this input in place of the conversation's model. */
  model?: string;
  /** For a reminder that another person has set for the route's: the id of that person. */
  senderId?: string;
  albumId?: string;
  /** The links of the quoted message and of the thread's root, which may lead to a fork. */
  repliesTo?: string;
  threadRoot?: string;
  /** True for a button press that only chooses a conversation, and has nothing to answer. */
  wordless?: boolean;
  /** True if the message is not addressed to the assistant, which reads everything in that place. */
  unaddressed?: true;
}

/** A message's text: what was typed, then what was spoken. */
export const withTranscript = (typed: string, transcript?: string): string =>
  transcript ? `${typed}\n\n${transcript}`.trim() : typed;

/** A message whose conversation has not been chosen yet. */
export type UnroutedMessage = Omit<MessageInput, "conversationId">;

/** A command that waits for the running turn. */
export interface CommandInput extends InputBase {
  kind: "command";
  name: string;
  argument: string;
  /** Who gave the command, where no person typed it. */
  by?: "model" | "timer";
}

/** Starts a turn with no new words, for a history that already ends in something to answer. */
export interface ResumeInput extends InputBase {
  kind: "resume";
}

export type Input = MessageInput | CommandInput | ResumeInput;

/** A turn that has begun and not ended. Its steps so far are the conversation's last entries. */
export interface Turn {
  id: string;
  conversationId: string;
  route: Route;
  inputs: MessageInput[];
  /** How often the turn began to run without ending or stopping cleanly. */
  starts: number;
  modelCalls: number;
  /** The value of `modelCalls` when a message last joined the turn. */
  joinedAtCall?: number;
  /** The key of the last tool call that began. If it has no result after a restart, it was cut off. */
  startedCall?: string;
  /** In a hosted chat: the text so far of the answer that will be this entry. */
  draft?: { entryId: string; text: string };
  /** True once a stop was asked for. */
  stopped?: true;
  /** True if the turn was stopped so that another can take its place. It then ends without a word. */
  replaced?: true;
}
