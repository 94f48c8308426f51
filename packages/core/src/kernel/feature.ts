/** How a feature plugs into the engine. Every member is optional, and is asked in the list's order. */

import type {
  Attachment,
  ChatMove,
  CommandInfo,
  InboundMessage,
  MessageDeletion,
  MessageEdit,
  Reaction,
} from "@forkline/sdk";
import type { JobConfig } from "../ports/config.ts";
import type { Approval } from "../ports/toolbox.ts";
import type { FileBlock } from "../records/content.ts";
import type { Conversation } from "../records/conversations.ts";
import type { Entry, UserEntryMarks } from "../records/entries.ts";
import type { Borrowed, MessageInput, Turn, UnroutedMessage } from "../records/inputs.ts";
import type { Part } from "../records/messages.ts";
import type { Profile } from "../records/people.ts";
import type { AccountRef, PersonAt } from "../records/route.ts";
import type {
  EffectInput,
  EffectKind,
  EffectResult,
  Question,
  QuestionKind,
  Timer,
  TimerKind,
} from "../records/waiting.ts";
import type { Command, EditAction, Outcome, UserAction } from "./command.ts";
import type { ChannelRuntime, Context, DecisionContext, ModelRuntime } from "./context.ts";
import type { AttachmentResult, Decision, OperatorResult } from "./decision.ts";
import type { Change } from "./events.ts";
import type { History } from "./history.ts";
import type { BuiltInTool } from "./tool.ts";
import type { ToolCallContext, TurnContext, TurnEnd, TurnOptions } from "./turn.ts";

export interface QuestionHandler<Kind extends QuestionKind> {
  answer(
    ctx: DecisionContext,
    question: Question<Kind>,
    option: string,
    action: UserAction,
  ): Promise<Outcome>;
  /** True if answering does not close the question, so later talk in its thread is no answer. */
  staysOpen?: boolean;
  /** True if `answer` decides who may answer, who can then be outside the question's conversation. */
  checksAnswerer?: boolean;
  /** Further words, in lower case, and the option that each stands for when it is typed. */
  synonyms?: Record<string, string>;
  /** True if a press waits for none of the presser's earlier messages. */
  interrupts?: boolean;
  /** True if the question is about the last entry, and lapses when the head is replaced. */
  isAboutHead?: boolean;
}

/** The timer's row is removed in the same commit, ahead of the changes that the handler returns. */
export type TimerHandler<Kind extends TimerKind> = (
  ctx: DecisionContext,
  timer: Timer<Kind>,
) => Promise<Change[]>;

export interface EffectHandler<Kind extends EffectKind> {
  /** Makes the call. `storeFile` keeps bytes with the result, and gives their id. */
  run(
    runtime: ChannelRuntime & ModelRuntime,
    input: EffectInput<Kind>,
    storeFile: (bytes: Uint8Array) => string,
  ): Promise<EffectResult<Kind>>;
  /** For a call that is not safe to repeat: runs in place of `run` if the process ended during it. */
  recover?(
    runtime: ChannelRuntime & ModelRuntime,
    input: EffectInput<Kind>,
  ): Promise<EffectResult<Kind>>;
}

/** A feature's say in which conversation a message goes to. */
export type MessageClaim =
  | {
      kind: "claimed";
      conversationId: string;
      explanation: string;
      changes: Change[];
      /** True if the conversation has the quoted message in its history, and needs no quote. */
      knowsQuote?: boolean;
    }
  /** The message goes to its place's conversation, with these changes. */
  | { kind: "passed"; changes: Change[] };

/** What a feature adds to the user entry that starts a turn. */
export interface TurnOpening {
  /** Context for the model, ahead of the person's words. */
  preface?: string[];
  /** What `preface` holds of people's messages. */
  borrowed?: Borrowed[];
  marks?: UserEntryMarks;
  changes?: Change[];
}

export type Permission = { allowed: true } | { allowed: false; reason: string };

/** Whether something may go to the chat and, if so, the changes that go with sending it. */
export type Sending = { allowed: true; changes: Change[] } | { allowed: false; reason: string };

/** When the models are tried again, and the changes that record the wait. */
export interface ModelRetry {
  at: number;
  changes: Change[];
}

/** A job that will run, as the console lists it. */
export interface PlannedJob {
  id: string;
  name?: string;
  prompt: string;
  to: string;
  cron?: string;
  at: number;
  /** How many due times were skipped since its last run began. */
  skipped?: number;
  /** The zone in which `cron` is read. */
  timezone?: string;
  /** Why the job could not start when it was last due, and has been put off. */
  failure?: string;
  /** Where a job that was asked for in a chat speaks. */
  recipient?: PersonAt;
}

export interface Feature {
  name: string;
  commands?: Command[];
  tools?: BuiltInTool<never, ModelRuntime>[];
  questions?: { [Kind in QuestionKind]?: QuestionHandler<Kind> };
  timers?: { [Kind in TimerKind]?: TimerHandler<Kind> };
  effects?: { [Kind in EffectKind]?: EffectHandler<Kind> };

  /** Runs at the start, when the config has changed, and when the clock was set back. */
  configure?(ctx: Context): Promise<Change[]>;
  /** Removes the feature's rows that are no longer needed. Runs every hour. */
  prune?(ctx: Context): Change[];
  /** Joins the feature's fields of two profiles, when two people turn out to be one. */
  mergeProfiles?(kept: Profile, merged: Profile): Partial<Profile>;

  /** Handle the events that are neither messages nor presses. One with no handler is ignored. */
  onEdit?(ctx: DecisionContext, edit: MessageEdit, action: EditAction): Promise<Decision>;
  onReaction?(ctx: DecisionContext, reaction: Reaction, action: UserAction): Promise<Decision>;
  onDeletion?(
    ctx: DecisionContext,
    deletion: MessageDeletion,
    account: AccountRef,
  ): Promise<Decision>;
  onChatMove?(ctx: DecisionContext, move: ChatMove, account: AccountRef): Promise<Decision>;

  /** Answers a stranger's direct message. Undefined leaves it to the next feature. */
  greetStranger?(
    ctx: Context,
    action: UserAction,
  ): Promise<(Outcome & { explanation: string }) | undefined>;
  /** Reads an attachment in the pipeline's place. Undefined leaves it to the next feature. */
  readAttachment?(
    ctx: DecisionContext,
    account: AccountRef,
    attachment: Attachment,
  ): Promise<AttachmentResult> | undefined;
  /** Returns an allowed person's message as the rest of intake is to see it. */
  readMessage?(ctx: Context, asked: PersonAt, message: InboundMessage): InboundMessage;
  /** Finds the input that a new message is a further piece of. The two are answered in one place. */
  continuedInput?(ctx: Context, asked: PersonAt, at: number): Promise<MessageInput | undefined>;
  /** Adds to the link of a person's new message, in the commit that stores the link. */
  onMessageLinked?(
    ctx: DecisionContext,
    action: UserAction,
    message: InboundMessage,
  ): Promise<Change[]>;
  /** Adds to the link of a part that was sent or edited, in the commit of its receipt. */
  onPartLinked?(ctx: Context, part: Part, linkId: string): Promise<Change[]>;
  /** Sends a message to a conversation other than its place's. */
  claimMessage?(ctx: Context, message: UnroutedMessage): Promise<MessageClaim>;
  /** Runs as a message joins a conversation's queue. */
  onMessageQueued?(ctx: Context, input: MessageInput): Promise<Change[]>;

  /** Changes how a turn runs. Asked at its start, and again before each model call. */
  turnOptions?(ctx: Context, conversation: Conversation, turn: Turn): Partial<TurnOptions>;
  /** How many milliseconds a turn that would end in this message waits for a further one. */
  waitAfter?(ctx: Context, input: MessageInput): number | undefined;
  beforeTurn?(ctx: Context, history: History, turn: Turn): Promise<TurnOpening>;
  /** Gives back what `beforeTurn` used up, when a conversation goes on from before these entries. */
  onRewind?(ctx: Context, conversation: Conversation, removed: Entry[]): Promise<Change[]>;
  /** Takes new input into a running turn. The changes are committed before each model call. */
  takeInput?(ctx: Context, turn: TurnContext): Promise<Change[]>;
  /**
   * Asked as input is queued during a model call. True gives up a call that has shown nothing, and
   * makes it again after `takeInput`, which must then take that input.
   */
  restartsCall?(ctx: Context, turn: TurnContext): Promise<boolean>;
  /** Keeps a turn waiting that can reach no model. Without an answer from any feature, it fails. */
  whenNoModel?(ctx: Context, turn: TurnContext): ModelRetry | undefined;
  /**
   * Asked ahead of every tool call, since a policy can change while a question about it is open.
   * Undefined leaves the call to its policy, under which `ask` then denies it.
   */
  approveCall?(
    runtime: ModelRuntime,
    call: ToolCallContext,
    policyNow: () => Approval,
  ): Promise<Permission | undefined>;
  /** Decides whether a call may send these files. Undefined leaves it to the next feature. */
  permitFiles?(
    ctx: Context,
    call: ToolCallContext,
    files: FileBlock[],
  ): Promise<Sending> | undefined;
  /** The changes are part of the turn's last commit. */
  endOfTurn?(ctx: Context, turn: TurnContext, end: TurnEnd): Promise<Change[]>;
  /** Runs in the background once a turn has ended well. */
  afterTurn?(runtime: ModelRuntime, turn: TurnContext, end: TurnEnd): Promise<void>;

  /** Gives a conversation the title that a person has typed for it on a page. */
  setTitle?(ctx: Context, conversation: Conversation, title: string): Change[];

  /** Is told once a turn has failed or was stopped. */
  afterFailedTurn?(turn: TurnContext, problem: string): void;
  /** Starts a job for a webhook or a program. Returns no changes if `to` leads to no chat. */
  startJob?(
    ctx: DecisionContext,
    name: string,
    job: JobConfig & { id?: string },
  ): Promise<Change[]>;
  /** The jobs that will run. At least the soonest `limit` of them are listed. */
  plannedJobs?(ctx: Context, limit: number): Promise<PlannedJob[]>;
  /** Starts a planned job ahead of its time. */
  runJobNow?(ctx: DecisionContext, id: string): Promise<OperatorResult>;
  /** Removes a planned job, or stops a run. */
  cancelJob?(ctx: Context, id: string): Promise<OperatorResult>;
}

type HasFeatures = Pick<Context, "features">;

export const commandsOf = ({ features }: HasFeatures): Command[] =>
  features.flatMap((feature) => feature.commands ?? []);

/** The commands as an app's menu lists them. */
export const commandMenu = (ctx: HasFeatures): CommandInfo[] =>
  commandsOf(ctx).map(({ name, description, argument, messageMenuLabel }) => ({
    name,
    description,
    argument,
    messageMenuLabel,
  }));

export const commandNamed = (ctx: HasFeatures, name: string): Command | undefined =>
  commandsOf(ctx).find((command) => command.name === name);

/** The first feature's handler that `pick` finds. */
export const findHandler = <Handler>(
  { features }: HasFeatures,
  pick: (feature: Feature) => Handler | undefined,
): Handler | undefined => features.map(pick).find((handler) => handler !== undefined);

/** Asks each feature in turn, and joins the lists that they return. */
export async function askFeatures<Item>(
  { features }: HasFeatures,
  ask: (feature: Feature) => Promise<Item[]> | Item[] | undefined,
): Promise<Item[]> {
  const items: Item[] = [];
  for (const feature of features) items.push(...((await ask(feature)) ?? []));
  return items;
}
