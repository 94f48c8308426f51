/** What messages are made of, in entries, tool results and model requests alike. */
import type { Json } from "@forkline/sdk";

export interface TextBlock {
  type: "text";
  text: string;
}

/** An image, document or recording. Its bytes stay in the store until a call is about to use them. */
export interface FileBlock {
  type: "file";
  /** What `readFile` finds the bytes by. */
  id: string;
  name: string;
  mediaType: string;
  size: number;
  /** A person's document as they sent it, where this block holds its converted or shortened text. */
  original?: FileBlock;
  /** Set only while a request is built: the file goes to the provider's sandbox, and is not read. */
  forSandbox?: true;
}

/** A model provider's copy of a file, or a container of its sandbox. */
export interface Upload {
  /** Stands for the provider's account and the file. */
  id: string;
  /** The provider's id for its copy. Undefined where it took the file, and then refused to use it. */
  uploadId?: string;
  /** For a container, whose id is `uploadId`: the files that it has been given. */
  holds?: string[];
  /** When this row stops being valid. */
  at: number;
}

export type Block = TextBlock | FileBlock;

export const textBlock = (text: string): TextBlock => ({ type: "text", text });

export const fileBlocks = (blocks: Block[]): FileBlock[] =>
  blocks.filter((block) => block.type === "file");

export interface ToolCall {
  id: string;
  name: string;
  input: Json;
  /** Why the call cannot run, such as input that is not JSON. The model gets this as the result. */
  problem?: string;
}

/** `input` leaves out what the cache read or wrote, so those three together are the prompt's size. */
export interface Usage {
  input: number;
  output: number;
  cacheRead: number;
  cacheWrite: number;
}

/** The tokens that count against a daily limit. Cache reads cost about a tenth, and do not count. */
export const countedTokens = ({ input, output, cacheWrite }: Usage): number =>
  input + output + cacheWrite;

/** `pause`: ask again with this reply at the end. `window`: the context window filled up. */
export type StopReason = "end" | "tools" | "pause" | "length" | "window" | "refusal" | "malformed";
