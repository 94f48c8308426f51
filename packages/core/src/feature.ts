/** How a feature plugs its commands, tools, questions and timers into the engine. */
import type { CommandInfo, MessageId } from "@forkline/sdk";
import type { History } from "./conversations/history.ts";
import type { Core } from "./core.ts";
import type { ToolCall, ToolSpec } from "./ports/model.ts";
import type { Change } from "./ports/store.ts";
import type { Conversation, UserBody } from "./records/history.ts";
import type { Address, Route } from "./records/route.ts";
import type {
  CommandInput,
  Link,
  MessageInput,
  Question,
  QuestionData,
  Timer,
  TimerData,
  Turn,
} from "./records/work.ts";

/** Shown as written, unless it says that it is Markdown. */
export type Wording = string | { markdown: string };

/** What a command or an answer comes to. The changes and the notice are committed as one. */
export interface Outcome {
  say?: Wording;
  changes?: Change[];
}

/** Something that a person did, outside any turn. */
export interface Act {
  /** Serves as the turn id of whatever is said in answer. */
  id: string;
  route: Route;
  /** Where it was done. The answer may go into a thread under that. */
  asked: Address;
  /** The person's message, if it is a visible one. */
  messageId?: MessageId;
  /** What it replies to, or whose button it pressed. */
  repliesTo?: Link;
  /** The message that its thread hangs under. */
  root?: Link;
  /** The plugin opens a thread for each answer here. */
  wantsThread?: boolean;
  /** For a command that makes a prompt of its words. It downloads the files. */
  material?(): Promise<Material>;
}

/** What came with a person's words, and the changes that store it. */
export interface Material extends Pick<MessageInput, "quote" | "files" | "notes"> {
  changes: Change[];
}

export interface Command extends CommandInfo {
  /** Runs at once. One that has to wait for the running turn queues itself. */
  run(core: Core, act: Act, argument: string): Promise<Outcome>;
  /** Runs what was queued, with the conversation to itself. */
  runQueued?(
    core: Core,
    input: CommandInput,
    history: History,
    signal: AbortSignal,
  ): Promise<Outcome>;
}

/** A running turn. */
export interface Run {
  turn: Turn;
  history: History;
  signal: AbortSignal;
}

export interface ToolOutcome {
  text: string;
  isError?: boolean;
  /** Committed with the result, so the tool's effect happens exactly once. */
  changes?: Change[];
}

/** The call gets no result now. The turn ends after the message's other calls, with these changes. */
export interface EndsTurn {
  endTurn(): Promise<Change[]>;
}

export interface BuiltInTool<Input = never> extends ToolSpec {
  /** `input` has been checked against `inputSchema`. */
  run(core: Core, input: Input, run: Run, call: ToolCall): Promise<ToolOutcome | EndsTurn>;
}

/** What a feature adds to the start of a turn. */
export interface Opening {
  /** Context for the model, ahead of the person's words. */
  preface?: string[];
  marks?: Pick<UserBody, "notes">;
  changes?: Change[];
}

export interface Ending {
  /** The last thing that the model said. */
  text: string;
  /** Why the turn did not end well, as a sentence for the person. */
  problem?: string;
}

export type AnswerHandler<Kind extends keyof QuestionData> = (
  core: Core,
  question: Question<Kind>,
  option: string,
  act: Act,
) => Promise<Outcome>;

/** The timer's row is removed in the same commit, ahead of these changes. */
export type TimerHandler<Kind extends keyof TimerData> = (
  core: Core,
  timer: Timer<Kind>,
) => Promise<Change[]>;

export interface Feature {
  commands?: Command[];
  tools?: BuiltInTool[];
  answers?: { [Kind in keyof QuestionData]?: AnswerHandler<Kind> };
  timers?: { [Kind in keyof TimerData]?: TimerHandler<Kind> };
  /** At the start, and when the config has changed. */
  configure?(core: Core): Promise<Change[]>;
  /** A message is joining a conversation's queue. */
  onMessage?(core: Core, input: MessageInput): Promise<Change[]>;
  beforeTurn?(core: Core, history: History, turn: Turn): Promise<Opening>;
  /** Its changes are part of the turn's last commit. */
  endOfTurn?(core: Core, run: Run, ending: Ending): Promise<Change[]>;
  /** Off the reply path, once a turn has ended well. */
  afterTurn?(core: Core, conversation: Conversation, turn: Turn, ending: Ending): Promise<void>;
}

export const commandsOf = (core: Core): Command[] =>
  core.features.flatMap((feature) => feature.commands ?? []);

/** Asks each feature in turn, and joins their changes. */
export async function gather(
  core: Core,
  ask: (feature: Feature) => Promise<Change[]> | undefined,
): Promise<Change[]> {
  const changes: Change[] = [];
  for (const feature of core.features) changes.push(...((await ask(feature)) ?? []));
  return changes;
}

export const toolError = (text: string): ToolOutcome => ({ text, isError: true });
