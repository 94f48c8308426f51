export type Server = "llama.cpp" | "ollama" | "vllm" | "openrouter";

export interface Options {
  server: Server;
  /** With `""` the server wants no key at all. */
  apiKey: string;
  window: number;
  models: string[];
  /** False for a model, or a vLLM without its flags, that takes no tools. */
  tools: boolean;
  vision?: boolean;
  /** Ollama shows a model's window only while the model is loaded. */
  isUnloaded?: boolean;
}

/** The API's shapes, loose enough to hold a request that is wrong. */
export interface Message {
  role: string;
  content?: string | { type: string; text?: string; image_url?: { url: string } }[] | null;
  tool_calls?: { id: string; type: string; function: { name: string; arguments: string } }[];
  tool_call_id?: string;
}

export interface Body {
  model: string;
  messages: Message[];
  stream?: boolean;
  stream_options?: { include_usage?: boolean };
  max_tokens?: number;
  reasoning_effort?: string;
  tools?: { type: string; function: { name: string; parameters: { type?: string } } }[];
}

export interface ScriptedReply {
  text?: string;
  deltas?: string[];
  /** Streams ahead of the text, in the server's own field. */
  reasoning?: string;
  /** `json` is sent in place of `input`, and need not be valid. An `id` of `""` is left out. */
  calls?: { name: string; input?: unknown; json?: string; id?: string }[];
  finish?: string;
  /** False reports no usage. */
  usage?: false;
  status?: number;
  message?: string;
  /** In seconds, as the header is. */
  retryAfter?: number;
  /** Ends the stream after this many deltas. */
  cutAfter?: number;
  /** How the stream is cut: by a plain end (the default), a reset, or an `error` field. */
  cutBy?: "end" | "reset" | "error";
  /** The stream waits for this after `holdAfter` deltas (default 0). */
  hold?: Promise<unknown>;
  holdAfter?: number;
  /** Sends a comment line at this interval while it is held. Default: silence. */
  pingEveryMs?: number;
}

export type Reply = string | ScriptedReply;

export interface RecordedRequest {
  raw: string;
  body: Body;
  purpose: "turn" | "summary" | "title";
  /** The last paragraph of the last message. */
  lastText: string;
  /** The text of all messages. */
  text: string;
  /** Ollama dropped the start of the prompt, and did not say so. */
  wasCut: boolean;
  /** The connection closed before the reply was complete. */
  abandoned: boolean;
}
