/** Work on its way: inbox, then queue, then turn, then parts. Each step is a row, to survive a kill. */
import type {
  Attachment,
  Button,
  ButtonPress,
  InboundMessage,
  MessageId,
  Rendered,
} from "@forkline/sdk";
import type { Copy } from "../console/copy.ts";
import type { ReplyPayload } from "../threading/filter.ts";
import type { FileBlock } from "./history.ts";
import type { AccountRef, Route } from "./route.ts";

export interface InboxItem extends AccountRef {
  id: string;
  accountKey: string;
  chatKey: string;
  /** When it was written. */
  at: number;
  /** Dropped once handled, so that nothing of a stranger's is kept. */
  event?: { message: InboundMessage } | { press: ButtonPress };
  sender: string;
  state: "new" | "done";
  /** How often handling it has failed. */
  failures?: number;
  /** Why it went where it did, or was ignored. */
  outcome?: string;
  conversationId?: string;
}

interface InputBase {
  id: string;
  conversationId: string;
  route: Route;
  at: number;
}

export interface MessageInput extends InputBase {
  kind: "message";
  /** The key of the place where it was written. */
  from: string;
  /** The plugin has just opened the route's thread for it. */
  openedThread?: true;
  /** The key of its link. */
  linkId?: string;
  messageId?: MessageId;
  text: string;
  quote?: string;
  /** Context for the model, ahead of the message. */
  notes: string[];
  files: FileBlock[];
  albumId?: string;
  /** The links of what it quotes and of its thread's root, which may lead to a fork. */
  repliesTo?: string;
  threadRoot?: string;
  /** A press of Continue: it opens a fork, and has nothing to answer. */
  wordless?: boolean;
}

/** A message before it is known which conversation it goes to. */
export type Arrival = Omit<MessageInput, "conversationId">;

/** A command that waits for the running turn. */
export interface CommandInput extends InputBase {
  kind: "command";
  name: string;
  argument: string;
  /** Not typed by a person. */
  by?: "model" | "timer";
}

/** Starts a turn with no new words: the history already ends in something to answer. */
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
  /** How often it began to run without ending or stopping cleanly. */
  starts: number;
  modelCalls: number;
  /** The user tool that began to run last. With no result after a restart, it was cut off. */
  startedCall?: string;
}

/** What one physical message should look like, and what the platform is known to show. */
export interface Part {
  id: string;
  turnId: string;
  /** The parts of one message, such as a long answer, share a slot. */
  slot: string;
  placeKey: string;
  route: Route;
  at: number;
  /** What the reply filter sees. */
  payload: ReplyPayload;
  content: Rendered;
  plain: string;
  buttons?: Button[];
  preview?: boolean;
  removed?: boolean;
  /** What a reply to it leads back to. */
  source: Source;
  /** A digest of what it should look like. */
  revision: string;
  state: "due" | "shown" | "failed";
  shownRevision?: string;
  /** What a send with no receipt yet carried. The part may have been revised since. */
  attempted?: Rendered;
  messageId?: MessageId;
  /** Counts up when its message has vanished, so that it is sent under a new key. */
  generation?: number;
  failure?: string;
}

export interface Source {
  conversationId?: string;
  entryId?: string;
  questionId?: string;
  /** It comes from a background fork. */
  fromJob?: boolean;
}

/** Ties a platform message, in either direction, to its conversation. */
export interface Link extends Source {
  id: string;
  messageId: MessageId;
  placeKey: string;
  text: string;
  at: number;
  fromSelf: boolean;
  mentionsSelf?: boolean;
  /** Its files, for when it is quoted without having been answered. */
  attachments?: Attachment[];
  /** The message in full, where no platform holds it. */
  copy?: Copy;
}

/** The details of each kind of question. */
export interface QuestionData {
  approval: Record<string, never>;
  split: { callId: string; pivot: MessageInput[] };
  undo: { pivot: MessageInput[]; splitId: string };
  card: Record<string, never>;
  /** The index of the option that is our own Continue. */
  ping: { continueAt?: number };
  link: { identity: string; route: Route };
}

export interface Question<Kind extends keyof QuestionData = keyof QuestionData> {
  id: string;
  kind: Kind;
  data: QuestionData[Kind];
  conversationId: string;
  turnId: string;
  route: Route;
  options: string[];
  /** Its Markdown, where the message is to show how it was answered. */
  wording?: string;
  at: number;
  state: "open" | "closed";
  /** One of `options`, or the reason why it closed unanswered. */
  answer?: string;
}

/** The details of each kind of timer. */
export interface TimerData {
  question: { questionId: string };
  idle: { forkId: string };
  routine: { name: string; cron: string; timezone: string };
  schedule: { prompt: string; cron?: string; route: Route };
  prune: Record<string, never>;
}

export interface Timer<Kind extends keyof TimerData = keyof TimerData> {
  id: string;
  kind: Kind;
  data: TimerData[Kind];
  /** When it is due. */
  at: number;
  scope?: string;
}
