/** What core needs from a language model. A provider implements it. */
import type { Json } from "@forkline/sdk";
import type { StopReason, ToolCall, Usage } from "../records/content.ts";

export type { Json, ToolCall, Usage };

export interface ToolSpec {
  name: string;
  description: string;
  /** A JSON Schema of type `object`. */
  inputSchema: Record<string, unknown>;
}

export type UserBlock =
  | { type: "text"; text: string }
  /** A PNG, JPEG, GIF or WebP image, a PDF, or `text/plain` in UTF-8. */
  | { type: "file"; name: string; mediaType: string; bytes: Uint8Array }
  /** Such a file that `ModelFiles.upload` has given this id. One for the sandbox may be of any kind. */
  | { type: "upload"; name: string; mediaType: string; uploadId: string; forSandbox?: true };

/**
 * One step of a history. It starts with a user message; the same role may come twice in a row; and
 * the results of an assistant message's calls all follow it directly.
 */
export type ModelMessage =
  | { role: "user"; content: UserBlock[] }
  | { role: "assistant"; text: string; calls: ToolCall[]; raw?: Json }
  /** `content` follows the text, and has the result's files. An error has none. */
  | { role: "tool"; callId: string; text: string; content?: UserBlock[]; isError: boolean };

export interface ModelChoice {
  model: string;
  maxTokens: number;
  effort?: string;
}

export interface ModelRequest extends ModelChoice {
  /** A `probe` only finds out whether a file is accepted. */
  purpose: "turn" | "summary" | "title" | "probe";
  system: string;
  tools: ToolSpec[];
  /** Offers the provider's own web search beside `tools`. */
  webSearch?: boolean;
  /** Offers the provider's sandbox: this container if it still exists, or else a new one. */
  sandbox?: { containerId?: string };
  messages: ModelMessage[];
}

export interface ModelReply {
  /** What was passed to `onText`, joined, less any start that turned out to be reasoning. */
  text: string;
  /** Empty unless `stop` is `tools`. */
  calls: ToolCall[];
  stop: StopReason;
  /** The provider's explanation of a refusal. */
  detail?: string;
  /** What the call is charged for. With the provider's own tools, the sum of several inner calls. */
  usage: Usage;
  /** The size of the prompt and this reply together, in tokens. Default: the sum of `usage`. */
  contextTokens?: number;
  /** The addresses that the provider's own web search found. */
  foundUrls?: string[];
  /** The container that ran code. It expires at once if the provider has reported it as lost. */
  container?: { id: string; expiresAt: number };
  /** The provider's ids for the files that the code has made. */
  madeFileIds?: string[];
  /** The provider's own record of the reply. Core stores it and hands it back, unread. */
  raw?: Json;
}

export interface RespondOptions {
  signal: AbortSignal;
  onText?(delta: string): void;
  /** Gets the call's usage so far each time that it is learned, so that a cut call can be charged. */
  onUsage?(usage: Usage): void;
}

/** A provider's store for files, so that a request can name a file in place of carrying it. */
export interface ModelFiles {
  /** Differs between any two servers or accounts that cannot read each other's files. */
  account: string;
  /** False for a while after an upload has failed. */
  isAvailable(): boolean;
  /** Makes one attempt, and gives the id of a copy that the provider deletes after `lifetimeMs`. */
  upload(
    file: { mediaType: string; bytes: Uint8Array; name?: string },
    lifetimeMs: number,
    signal: AbortSignal,
  ): Promise<string>;
  /** Deletes a copy ahead of its time. Resolves also if it is gone already. */
  delete?(uploadId: string, signal: AbortSignal): Promise<void>;
}

export interface Sandbox {
  /** Fetches a file that code has made. The name is the code's choice. Rejects with a plain reason. */
  download(
    madeFileId: string,
    mostBytes: number,
    signal: AbortSignal,
  ): Promise<{ name: string; bytes: Uint8Array }>;
}

export const MODEL_INPUTS = ["text", "image", "pdf"] as const;
export type ModelInput = (typeof MODEL_INPUTS)[number];

/** A provider. Its members take a model's id as the provider knows it, with no prefix. */
export interface Model {
  /** The provider's name, which is recorded with each of its answers. */
  provider: string;
  /** Set by a stand-in that answers whatever model is asked for, and shown in place of that. */
  standIn?: string;
  files?: ModelFiles;
  /** Set by a provider that runs code. */
  sandbox?: Sandbox;
  /** Makes one attempt: core owns the retries. Rejects with a `ModelError`, unless it was aborted. */
  respond(request: ModelRequest, options: RespondOptions): Promise<ModelReply>;
  /** The model's input limit in tokens, if it can be learned. Never rejects, and is quick. */
  contextWindow(model: string): Promise<number | undefined>;
  /** What the model can read. Undefined means everything. Never rejects, and is quick. */
  inputs?(model: string): Promise<readonly ModelInput[] | undefined>;
  /** True only where the provider says for certain that it has no such model. Never rejects. */
  lacks?(model: string): Promise<boolean>;
}

export interface Providers {
  /** The provider of every model whose name has no prefix. */
  model: Model;
  /** By their keys in the config. */
  providers?: ReadonlyMap<string, Model>;
}

export interface NamedModel {
  /** As a person writes it: `id` or `provider/id`. */
  name: string;
  id: string;
  provider: Model;
}

/** Splits `provider/id`. An id may hold slashes itself, so only a known provider counts as a prefix. */
export function splitModelName(
  name: string,
  providers: { has(key: string): boolean } | undefined,
): { key?: string; id: string } {
  const [, key, id] = /^([^/]+)\/(.+)$/.exec(name) ?? [];
  return key && id && providers?.has(key) ? { key, id } : { id: name };
}

export function resolveModel({ model, providers }: Providers, name: string): NamedModel {
  const { key, id } = splitModelName(name, providers);
  return { name, id, provider: providers?.get(key ?? "") ?? model };
}

/** Remembers recent failures, so that calls go straight to a model that works. */
export interface OutageMemory {
  failed(model: NamedModel, scope: "model" | "provider"): void;
  answered(model: NamedModel): void;
  /** True from a failure until the model answers again. */
  hasFailed(model: NamedModel): boolean;
  /** True for a short while after the model or its provider has failed. */
  isSkipped(model: NamedModel): boolean;
}

/**
 * `busy` is worth another try, `too-long` needs a compaction, `attachment` means that a file was
 * refused, and `rejected` is final. Core itself adds `unavailable`, for a model that stayed busy
 * through all tries, and `over-limit`, for a person whose daily tokens are used up.
 */
export type ModelFailure =
  "busy" | "too-long" | "attachment" | "rejected" | "unavailable" | "over-limit";

/** A failed model call. The message is shown in the chat, so it is one plain sentence and holds no secret. */
export class ModelError extends Error {
  override readonly name = "ModelError";
  readonly kind: ModelFailure;
  readonly retryAfterMs: number | undefined;
  /** Every request for this model would be rejected, as with a refused key or a spend limit. */
  readonly rejectsAll: boolean;
  /** The provider works, and has no such model. */
  readonly isUnknownModel: boolean;

  constructor(
    kind: ModelFailure,
    message: string,
    options: ErrorOptions & {
      retryAfterMs?: number;
      rejectsAll?: boolean;
      isUnknownModel?: boolean;
    } = {},
  ) {
    super(message, options);
    this.kind = kind;
    this.retryAfterMs = options.retryAfterMs;
    this.isUnknownModel = options.isUnknownModel ?? false;
    this.rejectsAll = options.rejectsAll ?? this.isUnknownModel;
  }
}
