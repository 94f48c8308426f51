/** The results of intake's steps, and of an operator's request. */
import type { FileBlock } from "../records/content.ts";
import type { MessageInput } from "../records/inputs.ts";
import type { Route } from "../records/route.ts";
import type { Change } from "./events.ts";

/** What is to become of an event that a plugin reported. */
export interface Decision {
  /**
   * Why the event went where it did, for the console and the log. The console takes a first word of
   * "Ignored" or "Refused" as the event's status.
   */
  explanation: string;
  conversationId?: string;
  /** Where the event is answered, if it is. */
  route?: Route;
  changes: Change[];
}

/** What came with a person's words, and the changes that go with using it. */
export interface PromptContext
  extends Pick<MessageInput, "quote" | "preface" | "borrowed" | "commandLinkId"> {
  files: FileBlock[];
  /** The words of the message's own recordings. */
  transcript?: string;
  changes: Change[];
}

/** What became of one attachment. */
export type AttachmentResult =
  /** `kept` is set for text that was cut, as in "the first 120 lines". */
  | { kind: "stored"; file: FileBlock; kept?: string }
  | { kind: "transcribed"; text: string }
  /** `reason` follows the word "it", and names the cause and the fix. */
  | { kind: "refused"; reason: string };

/** The result of something that the gateway's operator asked for, as in the console. */
export type OperatorResult =
  | { kind: "done"; changes: Change[] }
  /** `missing`: what the request names does not exist, or no longer does. */
  | { kind: "refused" | "missing"; reason: string };
