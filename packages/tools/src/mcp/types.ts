import type { Json, RunOptions, ToolSpec } from "@forkline/core";

export type McpServerConfig =
  | { command: string; args?: string[]; env?: Record<string, string>; cwd?: string }
  | HttpServerConfig;

export interface HttpServerConfig {
  url: string;
  headers?: Record<string, string>;
  oauth?: { clientId?: string; clientSecret?: string; scopes?: string[]; redirectUrl?: string };
}

/** A server whose config has an Authorization header is never signed in to. */
export const maySignIn = (config: McpServerConfig): config is HttpServerConfig =>
  "url" in config &&
  !Object.keys(config.headers ?? {}).some((name) => /^authorization$/i.test(name));

/** What a server offers. The tools have the server's own names for them. */
export interface Catalog {
  tools: ToolSpec[];
  instructions?: string;
}

/** One session with a server. A connection is never opened a second time. */
export interface Connection {
  /** Resolves once the server has listed its tools. */
  open(): Promise<void>;
  /** Rejects with a `SessionExpiredError` if the call can safely be repeated in a new session. */
  call(tool: ToolSpec, input: Json, options: RunOptions): Promise<string>;
  /** Resolves once a child process has ended. */
  close(): Promise<void>;
}

export interface ConnectionEvents {
  /** Comes at the start, and on each change. The tools are as the server sent them, unchecked. */
  listed(tools: unknown[], instructions: string | undefined): void;
  /** The session cannot be used any more. This may come more than once. */
  lost(reason: unknown): void;
  /** For the debug log. `text` may hold secrets. */
  debug(text: string, message: string): void;
}

/** The server no longer knows the session, so it has not run the request. */
export class SessionExpiredError extends Error {
  override readonly name = "SessionExpiredError";
}

/** The server takes no request until a person has signed in. The message says why. */
export class SignInNeeded extends Error {
  override readonly name = "SignInNeeded";
}
