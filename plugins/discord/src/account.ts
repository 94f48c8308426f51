import type { Listener, Logger } from "@forkline/sdk";
import type { LRUCache } from "lru-cache";
import type { Api } from "./api.ts";
import type { Settings } from "./config.ts";
import type { Directory } from "./directory.ts";

/** What the functions of one bot share. */
export interface Account {
  settings: Settings;
  log: Logger;
  api: Api;
  directory: Directory;
  /** The keys of the parts sent lately, by message id. */
  sentKeys: LRUCache<string, string>;
  /** The id of each person's DM, by user id. */
  directChatIds: LRUCache<string, string>;
  /** Roles that were looked up moments ago, so that a backlog costs one call for each author. */
  recentRoles: LRUCache<string, string[]>;
  /** The names of the commands in a message's menu, by label. */
  menuCommands: Map<string, string>;
  /** The latest connection's listener, for the edits that catching up finds. */
  listener?: Listener;
}
