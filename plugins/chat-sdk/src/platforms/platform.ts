import type { ChannelPlugin, InboundMessage, Json, Limits, Markdown, Pace } from "@forkline/sdk";
import type { ActionEvent, Adapter, AdapterMessage, ReactionEvent } from "../adapter.ts";

export type Options = Record<string, Json | undefined>;

/** What a signed request says that its adapter does not pass on. */
export interface Unreported {
  failures?: { threadId: string; messageId: string; reason: string }[];
  messages?: AdapterMessage[];
}

/** What the bridge knows of a platform beyond its adapter, which declares no limits. */
export interface Platform<Raw = unknown> {
  /** A missing `buttonCount` or `fileBytes` means no buttons or no files. */
  limits: Limits;
  idFormat?: ChannelPlugin["idFormat"];
  edits?: boolean;
  typing?: boolean;
  /** The options that the adapter needs and does not check, each with the variable that it also reads. */
  needs?: Record<string, string>;
  /** Gives the options their types, since the config's values are text. */
  typedOptions?(options: Options): Options;
  /** Writes the platform's markup, which is then posted as it is. Default: the adapter is given the tree. */
  write?(tree: Markdown.Root, adapter: Adapter): string;
  /** True where text cannot notify anyone, so that an @ is left alone. */
  hasNoMentions?: boolean;
  /** False for a thread of another bot that shares the webhook. */
  isOwnThread?(threadId: string, adapter: Adapter): boolean;
  /** Corrects a message from the platform's own payload. */
  read?(message: AdapterMessage<Raw>, adapter: Adapter): Partial<InboundMessage>;
  /** True if the message was recorded in the app. */
  isVoice?(raw: Raw): boolean;
  /** True if a message's `dateSent` is the platform's, and so the same in every copy. */
  hasSendTimes?: boolean;
  /** The message that carries a pressed button, where `event.messageId` is another. */
  pressedMessageId?(event: ActionEvent<Raw>): string | undefined;
  /** Further ids of the person behind an event, which the platform vouches for. */
  aliasesIn?(raw: Raw): (string | undefined)[];
  /** The emoji of a reaction, where the platform gives a name. */
  emojiOf?(event: ReactionEvent<Raw>): string | undefined;
  /** The adapter's name for an emoji, or undefined if the platform lacks it. Without this, no reactions. */
  reactionName?(emoji: string): string | undefined;
  unreported?(body: string, adapter: Adapter): Unreported;
}

export const onePerSecond = (burst: number): Pace => ({ burst, everyMs: 1000 });

const EMOJI =
  /^(?:\p{Extended_Pictographic}|\p{Regional_Indicator}|[#*\d]\uFE0F?\u20E3)(?:\p{Emoji}|\p{Emoji_Component})*$/u;

export const isEmoji = (text: string): boolean => EMOJI.test(text);
