import type { RateLimit } from "@forkline/testkit";

const perMinute = (calls: number): RateLimit => ({ calls, perMs: 60_000 });

/** Slack's limits by method. Each is for the workspace, except that of posts, which is for a chat. */
export const RATE_LIMITS: Record<string, RateLimit> = {
  // Slack allows about one post a second, and short bursts.
  "chat.postMessage": { calls: 16, perMs: 10_000 },
  "chat.update": perMinute(50),
  "chat.delete": perMinute(50),
  "conversations.history": perMinute(50),
  "conversations.replies": perMinute(50),
  "conversations.info": perMinute(50),
  "conversations.open": perMinute(50),
  "users.conversations": perMinute(50),
  "users.info": perMinute(100),
  "reactions.add": perMinute(50),
  "files.list": perMinute(50),
  "files.delete": perMinute(50),
  "files.getUploadURLExternal": perMinute(100),
  "files.completeUploadExternal": perMinute(100),
  "files.info": perMinute(100),
};
