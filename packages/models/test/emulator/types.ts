import type { StopReason } from "@anthropic-ai/sdk/resources/messages";
import type { Body } from "./wire.ts";

export interface EmulatorOptions {
  /** With `""` the emulator is a local server, which wants no key at all. */
  apiKey?: string;
  /** Makes the key span workspaces: each request must then name one of these ids. */
  workspaces?: string[];
  /** Every model's input limit in tokens. Default: 1,000,000. */
  window?: number;
  /** The model ids that exist. */
  models?: string[];
  /** False answers the Models API with 404, as many compatible servers do. */
  modelsApi?: boolean;
  /** False answers the Files API with 404. `unusable` takes uploads, and refuses requests that name one. */
  filesApi?: boolean | "unusable";
  /** False leaves out the signed thinking block ahead of each reply. */
  thinking?: boolean;
  /** False leaves `requests` empty. `counts` still counts. */
  record?: boolean;
}

/** Each search adds an inner call that reads the prompt again, and the final usage sums them all. */
export interface Search {
  url: string;
  title: string;
  /** Text ahead of the first search. */
  preface?: string;
  /** How many searches run, one after another. Default: 1. */
  rounds?: number;
  /** The size of each search's result. Default: 2. */
  resultTokens?: number;
}

/** With none of `text`, `deltas`, `calls`, `search` and `stop`, the reply has the default text. */
export interface ScriptedReply {
  /** Sent as one delta. */
  text?: string;
  deltas?: string[];
  /** Paces the text deltas, for benchmarks. Default: all at once. */
  deltasPerSecond?: number;
  /** `json` is sent in place of `input`, and need not be valid. */
  calls?: { name: string; input?: unknown; json?: string }[];
  /**
   * Words ahead of `calls` that the API hides in an empty thinking block. The model takes them as
   * said: it answers the calls' results with nothing, and repeats the words once it is asked again.
   */
  hiddenText?: string;
  /** Web searches ahead of the text, which cites them. Under `pause_turn` the next reply has the result. */
  search?: Search;
  /** Code that runs in the sandbox ahead of the text. Under `pause_turn` the next reply has the result. */
  code?: {
    command: string;
    stdout?: string;
    files?: Pick<UploadedFile, "name" | "mediaType" | "bytes">[];
  };
  stop?: StopReason;
  /** The prompt's size as it is reported, with no cache reads or writes. With `search`, the first inner call's. */
  inputTokens?: number;
  /** Answers with this HTTP error. */
  status?: number;
  /** The text of that error, or a refusal's explanation. */
  message?: string;
  /** That error's `details.error_code`. */
  errorCode?: string;
  /** In seconds, as the header is. */
  retryAfter?: number;
  /** Ends the stream after this many deltas. */
  cutAfter?: number;
  /** How the stream is cut: by a plain end (the default), a reset, or an `overloaded_error` event. */
  cutBy?: "end" | "reset" | "error";
  /** The stream waits for this after `holdAfter` deltas (default 0). */
  hold?: Promise<unknown>;
  holdAfter?: number;
  /** Pings at this interval while it is held. Default: silence. */
  pingEveryMs?: number;
}

export type Reply = string | ScriptedReply;

export interface RecordedRequest {
  raw: string;
  /** A block that names an uploaded file has that file's content here, and not in `raw`. */
  body: Body;
  purpose: "turn" | "summary" | "title";
  system: string;
  /** The last text block of the last user message, or else its last tool result. */
  lastText: string;
  /** The text of all messages, tool results and text files included. */
  text: string;
  /** The connection closed before the reply was complete. */
  abandoned: boolean;
}

export type Responder = (
  request: RecordedRequest,
) => Reply | undefined | Promise<Reply | undefined>;

export interface Container {
  id: string;
  /** In milliseconds since 1970. */
  expiresAt: number;
  /** The files that it has been given, by name. */
  files: Record<string, Buffer>;
  /** A test may set this status, which then answers every request for the container. */
  lostWith?: number;
}

export interface UploadedFile {
  id: string;
  name: string;
  /** Only a file that code has made can be downloaded. */
  isDownloadable?: boolean;
  mediaType: string;
  bytes: Buffer;
  /** In milliseconds since 1970. */
  expiresAt: number;
}

export interface AnthropicEmulator {
  url: string;
  apiKey: string;
  /** The valid Messages requests, those scripted to fail included. */
  requests: RecordedRequest[];
  /** The requests that broke a rule. They use up no scripted reply. */
  refused: { status: number; message: string; raw: string }[];
  counts: { messages: number; lookups: number; uploads: number };
  /** What the Files API holds. A test may remove a file, or move its expiry. */
  files: UploadedFile[];
  containers: Container[];
  /** Queues replies for requests whose purpose is `turn`. */
  script(...replies: Reply[]): void;
  /** Asked for titles and summaries, and for turns once the queue is empty. */
  respondWith(responder: Responder | undefined): void;
  /** From now on the model refuses every request, of any purpose, whose messages hold this text. */
  refuseText(text: string): void;
  /** Resolves with the first truthy result of `check`, looking again after each change. */
  until<T>(check: () => T | undefined | null | false): Promise<T>;
  close(): Promise<void>;
}
