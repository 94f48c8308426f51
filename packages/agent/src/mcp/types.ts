import type { Json, ToolSpec } from "@forkline/core";

export type McpServerConfig =
  | { command: string; args?: string[]; env?: Record<string, string>; cwd?: string }
  | { url: string; headers?: Record<string, string> };

/** One session with a server. It is never opened a second time. */
export interface Connection {
  /** Resolves once the server has said which tools it has. */
  open(): Promise<void>;
  call(tool: string, input: Json, signal: AbortSignal): Promise<string>;
  /** Resolves once a child process has ended. */
  close(): Promise<void>;
}

export interface ConnectionEvents {
  /** The server's tools, under its own names for them: at the start, and on each change. */
  tools(tools: ToolSpec[]): void;
  /** The session is of no more use. This may come more than once. */
  lost(reason: string): void;
  debug(fields: Record<string, unknown>, message: string): void;
}
