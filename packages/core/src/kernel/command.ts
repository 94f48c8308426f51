/** What a person does outside a turn, and the commands that answer it. */
import type { CommandInfo, MessageId } from "@forkline/sdk";
import type { CommandInput } from "../records/inputs.ts";
import type { MessageLink, MessageSource, MessageText } from "../records/messages.ts";
import type { PersonAt, Route } from "../records/route.ts";
import type { DecisionContext, ModelRuntime } from "./context.ts";
import type { Decision, PromptContext } from "./decision.ts";
import type { Change } from "./events.ts";
import type { History } from "./history.ts";

export type { MessageText };

/** The result of a command or of an answered question. The changes and the notice are one commit. */
export interface Outcome {
  say?: MessageText;
  /** What a reply to the notice leads back to. */
  source?: MessageSource;
  changes?: Change[];
  /** Where the talk goes on. Files that came with the command are answered there, with `text`. */
  movesTo?: { conversationId: string; route: Route; text?: string };
}

/** Something that a person did outside any turn: a command, an answer or a button press. */
export interface UserAction {
  /** Serves as the turn id of whatever is said in answer. */
  id: string;
  /** Where the answer goes, which may be a thread under `asked`. */
  route: Route;
  /** Who did it, and where. */
  asked: PersonAt;
  /** The person's message, if it is a visible one. */
  messageId?: MessageId;
  /** The message that it replies to, or whose button was pressed. */
  repliesTo?: MessageLink;
  /** The message that its thread hangs under. */
  root?: MessageLink;
  /** The entry that the person picked directly, as in the web app's tree. */
  entryId?: string;
  /** True where the plugin opens a thread for each answer. */
  wantsThread?: boolean;
  /** The quote and files, for a command that makes a prompt of its words. */
  promptContext?(): Promise<PromptContext>;
}

/** An edit, with the steps of intake that its handler may need. */
export interface EditAction extends UserAction {
  /** True if the new text is a command. */
  isCommand: boolean;
  isAddressed(): Promise<boolean>;
  /** Counts the edit as a message of its author's. Returns a refusal if that passes a limit. */
  refuseOverLimit(): Promise<Decision | undefined>;
  /** Takes the edited message in as a new one. `staleLine` is how it was overheard before. */
  takeAsMessage(staleLine?: string): Promise<Decision>;
}

export interface QueuedCommand {
  input: CommandInput;
  history: History;
  /** Aborts on `/stop`. */
  signal: AbortSignal;
}

export interface Command extends CommandInfo {
  /** Runs at once. A command that has to wait for the running turn queues itself. */
  run(ctx: DecisionContext, action: UserAction, argument: string): Promise<Outcome>;
  /** Runs what was queued, with the conversation to itself. */
  runQueued?(runtime: ModelRuntime & DecisionContext, queued: QueuedCommand): Promise<Outcome>;
  /** Lets a stranger give the command with a short code as its argument, in a direct chat. */
  runForStranger?(ctx: DecisionContext, action: UserAction, code: string): Promise<Outcome>;
  /** Returns false if a message with this argument is no such command, and goes to the model. */
  accepts?(argument: string): boolean;
  /** Returns the argument if a message asks for this command in plain words. */
  inWords?(text: string): string | undefined;
  /** True if the command waits for no earlier message, and is exempt from the rate limit. */
  interrupts?: boolean;
}
