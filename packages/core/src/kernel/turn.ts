/** What the agent loop is handed. A chat turn, a job and a worker differ only in this. */
import type { ModelChoice, ModelInput, ToolSpec } from "../ports/model.ts";
import type { Approval, UserTool, Worker } from "../ports/toolbox.ts";
import type { ToolCall } from "../records/content.ts";
import type { Conversation } from "../records/conversations.ts";
import type { Turn } from "../records/inputs.ts";
import type { Change } from "./events.ts";
import type { History } from "./history.ts";
import type { BuiltInTool } from "./tool.ts";

export type CallableTool = ToolSpec &
  (
    | { kind: "builtIn"; builtIn: BuiltInTool }
    | { kind: "user"; tool: UserTool }
    | { kind: "worker"; worker: Worker }
  );

/** Whether a tool only acts on the gateway's own data, as a note or a rename does. */
export const isInternal = (tool: CallableTool): boolean =>
  tool.kind === "builtIn" && !tool.builtIn.readsOutside;

/** Who is answering: the assistant itself, or a worker that it has called. */
export interface Assistant extends ModelChoice {
  /** The assistant's key under `assistants`, which its workers share. The default one has none. */
  id?: string;
  system: string;
  tools: CallableTool[];
  webSearch: boolean;
  /** True if it may run code, where its provider has a sandbox. */
  runsCode?: boolean;
  /** What the model can read, once that has been looked up. Undefined means everything. */
  inputs?: readonly ModelInput[];
  /** The names of the workers that are running, outermost first. */
  workerChain: string[];
  /** A worker's own approval rules. */
  approval?: Record<string, Approval>;
}

export interface TurnOptions {
  /** True if the model's text is shown in the chat. */
  showsAnswers: boolean;
  /** True if the chat is shown typing, progress, compaction and failure notices. */
  showsStatus: boolean;
  /** True if the turn may end without any text. */
  mayStaySilent: boolean;
  /** Whether text is still expected of a turn that may stay silent. Default: no. */
  expectsText?(conversation: Conversation): boolean;
  /** What is shown and stored of the model's text. While it streams, the text so far is passed. */
  shownText?(text: string, isComplete: boolean): string;
  /** Why nobody can be asked a question, where that is so. */
  whyCannotAsk?: string;
  /** Why no tool may run, where that is so. */
  whyNoTools?: string;
  /** True if nobody is waiting, so that the turn's model calls leave room for others. */
  isBackground: boolean;
  /** The turn is stopped after this many milliseconds. */
  timeLimit?: number;
}

export interface TurnContext extends TurnOptions {
  turn: Turn;
  /** The history of the turn's conversation. */
  history: History;
  /** The history that the loop reads and writes: a worker's own, and otherwise `history`. */
  modelHistory: History;
  assistant: Assistant;
  /** Aborts on `/stop`, at the time limit, and when the engine stops. */
  signal: AbortSignal;
  /** True if the loop may compact `modelHistory`, and a tool may end the turn. */
  ownsConversation: boolean;
  /** Returns the changes that take in whatever has come since the last model call. */
  takeInput(): Promise<Change[]>;
  /** Stops the clock of `timeLimit`, and returns the function that starts it again. */
  pauseTimeLimit(): () => void;
  /** Marks a wait for a person, during which the turn shows no typing and counts as idle. */
  waitForPerson<T>(wait: Promise<T>): Promise<T>;
}

/** One tool call of a turn. */
export interface ToolCallContext extends TurnContext {
  call: ToolCall;
  /** Stands for this call and no other, across restarts. */
  callKey: string;
}

export interface TurnEnd {
  /** The last thing that the model said. */
  text: string;
  /** Why the turn did not end well, as a sentence for the person. */
  problem?: string;
}

/** How the agent loop ended. The caller commits `changes`, the last step's, along with its own. */
export interface LoopResult extends TurnEnd {
  changes: Change[];
}
