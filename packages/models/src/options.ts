export interface ModelOptions {
  provider: "anthropic" | "echo";
  apiKey?: string;
  /** Needed by a key that spans workspaces. */
  workspaceId?: string;
  /** Any server that speaks the Messages API. Such a server may need no key. */
  baseUrl?: string;
  /** An attempt fails once the server has sent nothing, not even a ping, for this long. */
  silenceMs?: number;
}
